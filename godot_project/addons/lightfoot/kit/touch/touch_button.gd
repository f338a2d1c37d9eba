extends "touch_area.gd"
## Holds an input action for as long as a finger is on it.

const HELD_TINT := Color(1.0, 0.85, 0.4)

@export var action: StringName
## One tap holds the action and the next lets it go, which leaves the thumb free.
@export var toggles := false

var _is_on := false:
	set(value):
		if value != _is_on:
			_is_on = value
			self_modulate = HELD_TINT if value else Color.WHITE
			_send(action, float(value))


func _press(_point: Vector2) -> void:
	_is_on = not _is_on


func _lift() -> void:
	if not toggles:
		_is_on = false


func _cancel() -> void:
	_is_on = false
