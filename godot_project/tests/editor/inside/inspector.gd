@tool
extends "res://tests/editor/inside/driver.gd"
## Flips each switch, and looks at what the open inspector then offers.

const Movers := preload("res://tests/editor/previewed_movers.gd")


func drive() -> void:
	await open_blank_scene()
	var character := add_mover("DoubleJumpCharacter", {"window_start": 0.2})
	await select(character)
	check(_field("action_jump").get_class() != "EditorPropertyText", "actions have a picker")
	await _flip(character, "use_input_actions", false, "action_jump", false)
	await _flip(character, "turn_to_movement", false, "turn_time", false)
	await _flip(character, "release_factor", 0.5, "min_jump_height", true)
	var tree := Movers.animation_tree(["Rest", "Leap"])
	character.add_child(tree)
	await _flip(character, "driven_animation_tree", tree, "state_jump", true)
	check(_choices("state_jump").has("Leap"), "the tree's states are offered")
	check(_choices("state_jump").has("Start") == false, "Start is no state to play")
	await _flip(character, "timed_window", false, "window_start", false)
	await _flip(character, "air_jumps", 0, "double_jump_speed", false)
	await save()
	check("window_start = 0.2" in FileAccess.get_file_as_string(SCENE), "a hidden value is saved")

	var guard := add("GuardVision")
	await select(guard)
	check(not _field("view_angle").read_only, "the angle is the guard's own")
	await _flip(guard, "peripheral_angle", 120.0, "peripheral_rate", true)
	await _flip(guard, "spot_light", add("SpotLight3D"), "follow_light", true)
	check(_field("view_angle").read_only, "the light sets the angle")
	check(not _field("view_distance").read_only, "the distance is the guard's own")
	guard.follow_light = true
	await until(func(): return _field("view_distance").read_only, "the light sets the distance")

	for type: String in ["DoubleJumpCharacter", "VariableJumpBody"]:
		await _change_gravity(add_mover(type, {"jump_gravity": 10.0}))
	await select(add_mover("ArcJumpMover"))
	check(_notes().is_empty(), "ArcJumpMover keeps its height, and needs no note")


## Twice the gravity is half the height.
func _change_gravity(mover: Node) -> void:
	await select(mover)
	var text: Label = part("Label", "*", _notes()[0])
	var button: Button = part("Button", "*", _notes()[0])
	_field("jump_height").emit_changed("jump_height", 2.0)
	await rest()
	check("changes the height" in text.text and not button.visible, "the note gives the rule")
	_field("jump_gravity").emit_changed("jump_gravity", 20.0)
	await until(func(): return "from 2.00 m to 1.00 m" in text.text, "the note tells of it")
	check(is_equal_approx(mover.jump_speed, sqrt(40.0)), "the speed stays")
	check(button.is_visible_in_tree(), "the height can be restored")
	button.pressed.emit()
	await until(func(): return not button.visible, "the button goes once it is used")
	check(is_equal_approx(mover.jump_height, 2.0) and mover.jump_gravity == 20.0, "both hold")
	await pick("Undo")
	check(is_equal_approx(mover.jump_speed, sqrt(40.0)), "that can be undone")


func _notes() -> Array:
	return EditorInterface.get_inspector().find_children("LightfootHeightNote", "", true, false)


func _flip(node: Node, switch: String, value: Variant, property: String, shows: bool) -> void:
	check((_field(property) != null) != shows, "%s before %s changes" % [property, switch])
	edit(node, switch, value)
	await until(
		func(): return (_field(property) != null) == shows, "%s follows %s" % [property, switch]
	)


func _field(property: String) -> EditorProperty:
	for field in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		if field.get_edited_property() == property:
			return field
	return null


func _choices(property: String) -> Array:
	var list: OptionButton = part("OptionButton", "*", _field(property))
	return range(list.item_count).map(list.get_item_text)
