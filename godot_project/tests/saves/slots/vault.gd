extends Node3D
## A level's script, which holds and hears its coins in each way that a game may.

signal alarm

@export var favourite: Node

var heard := []
var refuses := false

@onready var coins: Array[Node] = $Coins.get_children()
@onready var first := %First


func _ready() -> void:
	for coin: LightfootInteractable in coins:
		coin.used.connect(_note_coin.bind(coin).unbind(1))
		coin.refused.connect(func(_by): heard.append("lambda"))
		alarm.connect(coin.ring)


func capture_state() -> Dictionary:
	return {}


func restore_state(_state: Dictionary) -> bool:
	return not refuses


func _note(what) -> void:
	heard.append(what)


func _note_coin(coin: LightfootInteractable) -> void:
	heard.append(coin)
