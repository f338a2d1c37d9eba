extends Area3D

@export var destination := Vector3.ZERO


func _ready():
	body_entered.connect(func(player): player.teleport(destination))
