@tool
extends "res://tests/editor/inside/driver.gd"
## Reloads the library under an open scene that has unsaved values.

const MANIFEST := "res://addons/lightfoot/lightfoot.gdextension"


func drive() -> void:
	await open_blank_scene()
	var guard := add("GuardVision", {"view_distance": 3.0, "view_mask": 5, "target_group": "thief"})
	guard.spot_light = add("SpotLight3D", {}, guard)
	guard.distance_rate = Curve.new()
	add("LightfootTarget", {"visibility": 0.4}, add("Node3D"))
	add_mover("ArcJumpMover", {"jump_height": 3.0, "box_size": Vector3(1, 2, 3)})
	add_mover("VariableJumpBody", {"jump_gravity": 30.0, "jump_speed": 9.3, "platform_on_leave": 0})
	add_mover(
		"DoubleJumpCharacter", {"window_end": 0.7, "timed_window": false, "input_space": guard}
	)
	var values := _values()
	await select(guard)
	for distance: float in [2.0, 1.0]:
		var plugin := part("MeshInstance3D", "LightfootDetails").get_parent()
		check(
			GDExtensionManager.reload_extension(MANIFEST) == GDExtensionManager.LOAD_STATUS_OK,
			"it reloads"
		)
		await rest()
		check(not is_instance_valid(plugin), "the plugin is a new one")
		var now := _values()
		for key: String in values:
			check(
				now.get(key) == values[key],
				"%s was %s, and is %s" % [key, values[key], now.get(key)]
			)
		await select(guard)
		check(guard.get_gizmos().size() == 1, "the guard has one gizmo")
		await drag(Vector3.FORWARD * guard.view_distance, Vector3.FORWARD * distance)
		await until(func(): return "%.2f m" % distance in captions(), "handles and previews work")
		values = _values()


func _values() -> Dictionary:
	var values := {}
	for node in level.find_children("*"):
		for info in node.get_property_list():
			if info.usage & PROPERTY_USAGE_STORAGE:
				values["%s:%s" % [level.get_path_to(node), info.name]] = node.get(info.name)
	return values
