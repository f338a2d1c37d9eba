extends "touch_area.gd"
## A stick that appears under the thumb, anywhere in this area. Far past its rim, it sprints.

const RADIUS := 90.0
const KNOB_RADIUS := 42.0
## In radii from the centre.
const SPRINT_REACH := 1.7
## Where it is shown with no finger on it, from the bottom left corner.
const REST := Vector2(190.0, -170.0)
const BACKING := Color(0.03, 0.04, 0.1, 0.4)
const LINE := Color(1.0, 1.0, 1.0, 0.6)
const SPRINTING := Color(1.0, 0.85, 0.4, 0.8)

@export var action_left := &"move_left"
@export var action_right := &"move_right"
@export var action_forward := &"move_forward"
@export var action_back := &"move_back"
@export var action_sprint := &"sprint"

var _center := Vector2.ZERO
# From the centre to the finger, in radii.
var _reach := Vector2.ZERO
# The strength that each action was last given.
var _sent: Dictionary[StringName, float] = {}


func _draw() -> void:
	var center := _center if _is_held else Vector2(0.0, size.y) + REST
	draw_circle(center, RADIUS, BACKING)
	draw_circle(center, RADIUS, LINE, false, 3.0, true)
	var color := SPRINTING if _reach.length() > SPRINT_REACH else LINE
	draw_circle(center + _reach.limit_length() * RADIUS, KNOB_RADIUS, color, true, -1.0, true)


func _press(point: Vector2) -> void:
	_center = point
	queue_redraw()


func _slide(point: Vector2) -> void:
	_push((point - _center) / RADIUS)


func _lift() -> void:
	_push(Vector2.ZERO)


func _cancel() -> void:
	_push(Vector2.ZERO)


func _push(reach: Vector2) -> void:
	_reach = reach
	var tilt := reach.limit_length()
	_hold(action_left, maxf(-tilt.x, 0.0))
	_hold(action_right, maxf(tilt.x, 0.0))
	_hold(action_forward, maxf(-tilt.y, 0.0))
	_hold(action_back, maxf(tilt.y, 0.0))
	_hold(action_sprint, float(reach.length() > SPRINT_REACH))
	queue_redraw()


func _hold(action: StringName, strength: float) -> void:
	if _sent.get(action, 0.0) != strength:
		_sent[action] = strength
		_send(action, strength)
