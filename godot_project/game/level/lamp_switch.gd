extends Area3D
## A lever that switches a lamp. Hiding a light is all it takes to darken the guards' world.

signal switched

@export var lamp: Light3D
## He comes to see why the lamp went out.
@export var keeper: SampleGuard


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"interact") and has_overlapping_bodies():
		load_state(not lamp.visible)
		switched.emit()
		if not lamp.visible:
			keeper.vision.raise_alert(lamp.global_position)


func save_state() -> bool:
	return lamp.visible


func load_state(on: bool) -> void:
	lamp.visible = on
	$Lever.rotation_degrees.z = 35.0 if on else -35.0
