extends Node3D
## Looking around with the mouse, the right stick or a finger, for the kit's two views.

## A click captures the mouse, and Esc lets it go.
@export var captures_mouse := true
## Degrees for each pixel.
@export_range(0.01, 1.0, 0.01) var mouse_sensitivity := 0.17
## Degrees a second.
@export_range(10.0, 500.0, 1.0) var stick_sensitivity := 150.0
## Degrees for a swipe as long as the screen's short side.
@export_range(30.0, 720.0, 1.0) var touch_sensitivity := 180.0


func _process(delta: float) -> void:
	var stick := Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down")
	if stick:
		_turn(stick * stick_sensitivity * delta)


func _unhandled_input(event: InputEvent) -> void:
	# Godot makes mouse events of the first finger, which may be on the touch controls.
	if event.device == InputEvent.DEVICE_ID_EMULATION and event is InputEventMouse:
		return
	var motion := event as InputEventMouseMotion
	if motion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn(motion.screen_relative * mouse_sensitivity)
	elif captures_mouse and event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif captures_mouse and event is InputEventKey and event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## The touch controls call this. A swipe as long as the screen's short side has length 1.
func turn_by_swipe(swipe: Vector2) -> void:
	_turn(swipe * touch_sensitivity)


## Turns the view right and down.
func _turn(_degrees: Vector2) -> void:
	pass
