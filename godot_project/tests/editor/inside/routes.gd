@tool
extends "res://tests/editor/inside/driver.gd"
## Presses Find Route on a lane with a pit in it.


func drive() -> void:
	await open_blank_scene()
	for slab in [Vector3(0, -2, 0), Vector3(2.5, -5, 0), Vector3(5, -2, 0)]:
		add("CSGBox3D", {size = Vector3(2.5, 4, 1), position = slab, use_collision = true})
	var player := add_mover("VariableJumpBody")
	var exit := add("Marker3D", {name = "Exit", position = Vector3(6, 0, 0)})
	await save()
	var saved := FileAccess.get_md5(SCENE)
	await select(player)
	check(not _button("Find Route").is_visible_in_tree(), "the player is no goal")
	await select(exit)
	_button("Traps").button_pressed = true
	await _click_on("Find Route")
	await until(func(): return "trap" in _captions(), "the pit is marked")
	check("jump" in _captions(), "so is the jump")
	check(_status().begins_with("Exit: reached in"), _status())
	await _click_on("Play Route")
	await until(func(): return "Route: holds to its end" in _output(), "Output has the verdict")
	await _click_on("Play Route")
	await _click_on("Stop Route")
	check(_button("Play Route").visible, "a playback can be stopped")
	await save()
	check(FileAccess.get_md5(SCENE) == saved, "the scene is as it was")

	# Unsaved, and with the options of a finder in the scene.
	var finder := add("LightfootRouteFinder", {goals = ["Exit"], without = ["jump"], patience = 2})
	_button("Traps").button_pressed = false
	await select(finder)
	await _click_on("Find Route")
	await until(func(): return _captions() == ["closest to Exit"], "the miss is marked")
	await _click_on("Find Route")
	await _click_on("Cancel")
	await until(func(): return _button("Find Route").visible and not _captions(), "it is cancelled")

	var recorder := add(
		"LightfootRecorder", {replay = load("res://game/run/routes/jolt/Exit.tres")}, player
	)
	await select(recorder)
	check("jump" in _captions() and _button("Play Route").visible, "any replay is drawn")


func _button(text: String) -> Button:
	var controls := part("Control", "LightfootRouteBar").get_children()
	return controls.filter(func(control): return control.text == text).front()


func _click_on(text: String) -> void:
	await until(_button(text).is_visible_in_tree, text + " is offered")
	_button(text).button_pressed = true
	await rest(0.1)


func _output() -> String:
	return part("RichTextLabel", "*", part("EditorLog", "*")).get_parsed_text()


func _status() -> String:
	return part("Label", "LightfootRouteStatus").text


func _captions() -> Array:
	var labels := part("MeshInstance3D", "LightfootRoutes").get_children()
	return labels.filter(func(label): return label.visible).map(func(label): return label.text)
