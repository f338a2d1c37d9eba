extends VariableJumpBody
## Mouse look. The body is its own `input_space`, so forward is wherever it faces.

const MOUSE_SPEED := 0.003
const EYE_HEIGHT := 1.6

@onready var _camera: Camera3D = $StepSmoother/Camera


func _physics_process(delta: float) -> void:
	var height := EYE_HEIGHT * (crouch_height_scale if is_crouching() else 1.0)
	_camera.position.y = move_toward(_camera.position.y, height, 8.0 * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		look(event.screen_relative * MOUSE_SPEED)


## Turns right and down by these angles, in radians.
func look(angles: Vector2) -> void:
	rotate_y(-angles.x)
	_camera.rotation.x = clampf(_camera.rotation.x - angles.y, -1.5, 1.5)
