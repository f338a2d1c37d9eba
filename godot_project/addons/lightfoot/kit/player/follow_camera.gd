extends Node3D
## Trails a target, and orbits with the mouse or the right stick. This node only yaws.

const PITCH_LIMITS := Vector2(-1.2, 0.4)
## Per second, on each axis. The slow vertical rate smooths stairs and jumps.
const FOLLOW_RATE := Vector3(12.0, 4.0, 12.0)

## What it trails. Its origin is at the feet.
@export var target: Node3D
## A click captures the mouse, and Esc lets it go.
@export var captures_mouse := true
## Degrees for each pixel.
@export_range(0.01, 1.0, 0.01) var mouse_sensitivity := 0.17
## Degrees a second.
@export_range(10.0, 500.0, 1.0) var stick_sensitivity := 150.0

@onready var arm: SpringArm3D = $Arm


func _ready() -> void:
	# Not set in the scene, so that the editor shows it beside the player.
	top_level = true


func _process(delta: float) -> void:
	var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
	_orbit(stick * stick_sensitivity * delta)
	var feet := target.get_global_transform_interpolated().origin
	for axis in 3:
		position[axis] = lerpf(position[axis], feet[axis], 1.0 - exp(-FOLLOW_RATE[axis] * delta))


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_orbit(motion.screen_relative * mouse_sensitivity)
	elif captures_mouse and event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif captures_mouse and event is InputEventKey and event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func capture_state() -> Dictionary:
	return {pose = transform, pitch = arm.rotation.x}


func restore_state(state: Dictionary) -> void:
	transform = state.pose
	arm.rotation.x = state.pitch


func _orbit(degrees: Vector2) -> void:
	rotation.y -= deg_to_rad(degrees.x)
	arm.rotation.x = clampf(arm.rotation.x - deg_to_rad(degrees.y), PITCH_LIMITS.x, PITCH_LIMITS.y)
