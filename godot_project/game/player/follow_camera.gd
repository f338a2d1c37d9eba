extends Node3D
## Trails the player and orbits with the mouse or the right stick. This node only yaws.

const PITCH_LIMITS := Vector2(-1.2, 0.1)
const STICK_SPEED := 2.6
const MOUSE_SPEED := 0.003
## Per second, on each axis. The slow vertical rate smooths stairs and jumps.
const FOLLOW_RATE := Vector3(12.0, 4.0, 12.0)

@export var player: SamplePlayer

@onready var _arm: SpringArm3D = $Arm


func _process(delta: float) -> void:
	var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
	_orbit(stick * STICK_SPEED * delta)
	var feet := player.get_thief().get_global_transform_interpolated().origin
	for axis in 3:
		position[axis] = lerpf(position[axis], feet[axis], 1.0 - exp(-FOLLOW_RATE[axis] * delta))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed() and player.controlled:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_orbit(event.screen_relative * MOUSE_SPEED)


func save_state() -> Transform3D:
	return transform


func load_state(state: Transform3D) -> void:
	transform = state


func _orbit(angles: Vector2) -> void:
	rotation.y -= angles.x
	_arm.rotation.x = clampf(_arm.rotation.x - angles.y, PITCH_LIMITS.x, PITCH_LIMITS.y)
