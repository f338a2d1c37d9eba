extends Node
## Puts its parent, a mover, back at the start when it falls off the world.

@export var lowest_height := -8.0

@onready var _mover: Node3D = get_parent()
@onready var _start := _mover.global_position


func _physics_process(_delta: float) -> void:
	if _mover.global_position.y < lowest_height:
		_mover.teleport(_start)
