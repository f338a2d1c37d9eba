extends Node3D
## Trails a target without turning with it.

@export var target: Node3D
## Per second.
@export var follow_rate := 8.0


func _process(delta: float) -> void:
	var goal := target.get_global_transform_interpolated().origin
	global_position = global_position.lerp(goal, 1.0 - exp(-follow_rate * delta))
