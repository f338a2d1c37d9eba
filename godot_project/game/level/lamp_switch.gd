extends Area3D
## A lever that switches a lamp. Hiding a light is all it takes to darken the guards' world.

signal switched

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")

@export var lamp: Light3D
## He comes to see why the lamp went out.
@export var keeper: Guard


func capture_state() -> Dictionary:
	return {is_on = lamp.visible}


func restore_state(state: Dictionary) -> void:
	_switch(state.is_on)


func _switch(on: bool) -> void:
	lamp.visible = on
	$Lever.rotation_degrees.z = 35.0 if on else -35.0


func _on_player_interacted() -> void:
	if has_overlapping_bodies():
		_switch(not lamp.visible)
		switched.emit()
		if not lamp.visible:
			keeper.vision.raise_alert(lamp.global_position)
