extends Control
## A stick and buttons for a touch screen. A touch shows them, and a key or a gamepad hides them.

const TouchButton := preload("touch_button.gd")
## The parts are laid out for a screen whose short side is this long, and scaled to the real one.
const SHORT_SIDE := 720.0
## A button for one of these is shown only while the player can use it.
const OPTIONAL: Array[StringName] = [
	&"crouch", &"dash", &"use", &"throw", &"lean_left", &"lean_right", &"quick_save", &"quick_load"
]

## While it is off, they are never shown.
@export var enabled := true
## Whose buttons are shown. With none, it is the first node in the group [code]player[/code].
@export var player: Node3D

var _is_in_use := DisplayServer.is_touchscreen_available()


func _ready() -> void:
	get_viewport().size_changed.connect(_fit_screen)
	_fit_screen()
	_refresh()


func _process(_delta: float) -> void:
	_refresh()


func _input(event: InputEvent) -> void:
	if not event.is_pressed():
		return
	if event is InputEventScreenTouch:
		_is_in_use = true
		# At once, so that this very touch works.
		_refresh()
	elif (
		event is InputEventKey or event is InputEventJoypadButton or event is InputEventJoypadMotion
	):
		_is_in_use = false


func _refresh() -> void:
	var subject := _find_player() if enabled and _is_in_use else null
	visible = subject != null
	if not visible:
		return
	var usable := _actions_of(subject)
	for child in get_children():
		var button := child as TouchButton
		if button and button.action in OPTIONAL:
			button.visible = button.action in usable


func _find_player() -> Node:
	return player if is_instance_valid(player) else get_tree().get_first_node_in_group(&"player")


func _actions_of(mover: Node) -> Array:
	var actions := [mover.get(&"action_crouch")]
	for child in mover.get_children():
		if child.get(&"enabled"):
			actions.append(child.get(&"action"))
	if get_tree().has_group(&"lightfoot_saves"):
		actions.append_array([&"quick_save", &"quick_load"])
	return actions


# A phone has two or three times a monitor's pixels to the centimetre.
func _fit_screen() -> void:
	var screen := get_viewport_rect().size
	var factor := maxf(minf(screen.x, screen.y), 1.0) / SHORT_SIDE
	scale = Vector2.ONE * factor
	set_anchor(SIDE_RIGHT, 1.0 / factor, true)
	set_anchor(SIDE_BOTTOM, 1.0 / factor, true)
