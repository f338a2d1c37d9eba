extends Control
## A part of the screen that follows one finger, from where it lands until it lifts.
##
## Where areas overlap, the last in the tree gets the finger. Ordinary Controls come before all.

const LookControls := preload("../player/look_controls.gd")

## Whether sliding the finger turns the view.
@export var turns_view := true

var _is_held := false
var _finger := 0
var _place := Vector2.ZERO


func _unhandled_input(event: InputEvent) -> void:
	var touch := event as InputEventScreenTouch
	if not touch or not touch.pressed or not is_visible_in_tree():
		return
	var point := make_canvas_position_local(touch.position)
	if not Rect2(Vector2.ZERO, size).has_point(point):
		return
	get_viewport().set_input_as_handled()
	if not _is_held:
		_is_held = true
		_finger = touch.index
		_place = touch.position
		_press(point)


# A finger that has landed is followed here, so that it can slide over other Controls.
func _input(event: InputEvent) -> void:
	if not _is_held or not (event is InputEventScreenTouch or event is InputEventScreenDrag):
		return
	if event.get(&"index") != _finger:
		return
	if event is InputEventScreenDrag:
		_follow((event as InputEventScreenDrag).position)
	elif not event.is_pressed():
		_is_held = false
		_lift()


# In each of these cases the finger's lift would never be heard of.
func _notification(what: int) -> void:
	var is_hidden := what == NOTIFICATION_VISIBILITY_CHANGED and not is_visible_in_tree()
	if (
		is_hidden
		or what in [NOTIFICATION_PAUSED, NOTIFICATION_EXIT_TREE, NOTIFICATION_WM_WINDOW_FOCUS_OUT]
	):
		_is_held = false
		_cancel()


# In a browser a drag's own `relative` mixes up the fingers, so the distance is measured here.
func _follow(place: Vector2) -> void:
	if turns_view:
		var view: Node = get_viewport().get_camera_3d()
		while view and view is not LookControls:
			view = view.get_parent()
		if view:
			var screen := get_viewport_rect().size
			(view as LookControls).turn_by_swipe((place - _place) / minf(screen.x, screen.y))
	_place = place
	_slide(make_canvas_position_local(place))


## As an event, so that scripts which listen for the action hear it too. 0 releases it.
func _send(action: StringName, strength: float) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = strength > 0.0
	event.strength = strength
	Input.parse_input_event(event)


func _press(_point: Vector2) -> void:
	pass


func _slide(_point: Vector2) -> void:
	pass


func _lift() -> void:
	pass


## Lets go of every action, whether or not a finger is down.
func _cancel() -> void:
	pass
