extends Node3D
## A standing lamp that the player can put out. A guard who sees that it is out lights it again.

## The player has put it out, or lit it.
signal switched

const Speaker := preload("../sounds/speaker.gd")

@export var is_lit := true:
	set(value):
		if value == is_lit:
			return
		is_lit = value
		if is_node_ready():
			_update()
			_evidence.reset()
			_speaker.say(light_sound if is_lit else put_out_sound)
## The stand, without its flame, which is 1.6 m above the origin.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
@export var put_out_sound: AudioStream
@export var light_sound: AudioStream

@onready var _light: Light3D = $Light
@onready var _wick: LightfootInteractable = $Wick
@onready var _evidence: LightfootEvidence = $Evidence
@onready var _speaker: Speaker = $Speaker


func _ready() -> void:
	_update()


func capture_state() -> Dictionary:
	return {is_lit = is_lit}


func restore_state(state: Dictionary) -> void:
	is_lit = state.is_lit
	_speaker.stop()


# Hiding a light is all it takes to darken the guards' world.
func _update() -> void:
	_light.visible = is_lit
	_wick.prompt = "Put out" if is_lit else "Light"
	_evidence.enabled = not is_lit


func _on_wick_used(_by: Node3D) -> void:
	is_lit = not is_lit
	switched.emit()
