extends AnimatableBody3D
## A platform that shuttles to and fro, resting at each end.

@export var travel := Vector3(0.0, 0.0, -6.0)
@export var crossing_time := 2.2
@export var rest_time := 1.6

var _time := 0.0

@onready var _home := position


func _physics_process(delta: float) -> void:
	_time += delta
	var progress := pingpong(_time, crossing_time + rest_time) - rest_time / 2.0
	position = _home + travel * smoothstep(0.0, crossing_time, progress)


func capture_state() -> Dictionary:
	return {time = _time}


func restore_state(state: Dictionary) -> void:
	_time = state.time
