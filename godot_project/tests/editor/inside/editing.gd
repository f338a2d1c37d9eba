@tool
extends "res://tests/editor/inside/driver.gd"
## Builds a scene from the Create Node dialog, drags every handle, saves and reopens.

const TYPES := [
	"DoubleJumpCharacter",
	"VariableJumpBody",
	"ArcJumpMover",
	"GuardVision",
	"LightfootTarget",
	"LightfootRecorder",
]


func drive() -> void:
	await open_blank_scene()
	for type: String in TYPES:
		await _create(type)
	await _drag_heights()
	await _drag_box()
	await _drag_view()
	await _drag_light()

	var guard: Node3D = level.get_node("GuardVision")
	var player: Node3D = level.get_node("LightfootTarget")
	player.position = Vector3(0.0, 0.0, -1.9)
	player.add_to_group("player", true)
	guard.player_spotted.connect(level.hide.unbind(1), CONNECT_PERSIST)
	await save()
	var old := guard.get_instance_id()
	EditorInterface.reload_scene_from_path(SCENE)
	await until(func(): return not is_instance_id_valid(old), "the scene reopens")
	check(level.get_node("GuardVision").view_distance == 2.0, "the distance is kept")
	check(level.get_node("ArcJumpMover").box_size == Vector3(1.5, 2, 0.4), "the box is kept")


func _create(type: String) -> void:
	await select(level)
	var dock := part("SceneTreeDock")
	part("Button", "*", dock).pressed.emit()
	var dialog: ConfirmationDialog = part("CreateDialog", "*", dock)
	for search: LineEdit in dialog.find_children("*", "LineEdit", true, false):
		search.text = type
		search.text_changed.emit(type)
	await rest(0.1)
	dialog.get_ok_button().pressed.emit()
	if await until(func(): return level.has_node(type), type + " is created"):
		await until(func(): return row_of(level.get_node(type)) != null, type + " is listed")
		var icon := row_of(level.get_node(type)).get_icon(0).resource_path
		check(icon.get_file() == type.to_snake_case() + ".svg", "%s has icon %s" % [type, icon])


# The apex is half the flight ahead, and the feet of a body with no shape are at its origin.
func _drag_heights() -> void:
	for case: Array in [
		["DoubleJumpCharacter", Vector3(0, 1.274, -0.76), "jump_speed"],
		["VariableJumpBody", Vector3(0, 1.633, -2.33), "jump_speed"],
		["ArcJumpMover", Vector3(0, 1.5, -1.25), "jump_height"],
	]:
		var mover: Node3D = level.get_node(case[0])
		await select(mover)
		var lowered := snappedf(mover.jump_height - 0.5, 0.01)
		await _try(mover, case[2], case[1], case[1] + Vector3.DOWN * 0.5)
		check(absf(mover.jump_height - lowered) < 0.015, "%s: %s" % [case[0], mover.jump_height])


func _drag_box() -> void:
	var box: Node3D = level.get_node("ArcJumpMover")
	await _try(box, "box_size", Vector3.RIGHT * 0.5, Vector3.RIGHT * 0.75, Vector3(1.5, 1, 1))
	await _try(box, "box_size", Vector3.UP * 0.5, Vector3.UP, Vector3(1.5, 2, 1))
	await _try(box, "box_size", Vector3.BACK * 0.5, Vector3.BACK * 0.2, Vector3(1.5, 2, 0.4))


# Scale changes neither the view nor its handles.
func _drag_view() -> void:
	var guard: Node3D = level.get_node("GuardVision")
	guard.scale = Vector3(3.0, 1.0, 0.5)
	guard.peripheral_angle = 120.0
	guard.near_sense_radius = 0.5
	await select(guard)
	await _try(guard, "view_distance", _ahead(5.0), _ahead(2.0), 2.0)
	await _try(guard, "view_angle", _ahead(2.0, 45.0), _ahead(1.0, 30.0), 60.0)
	await _try(guard, "peripheral_angle", _ahead(2.0, -60.0), _ahead(2.0, -100.0), 200.0)
	await _try(guard, "near_sense_radius", _ahead(-0.5), _ahead(-1.0), 1.0)
	guard.vertical_angle = 40.0
	await rest()
	var raised := func(degrees): return _ahead(2.0).rotated(Vector3.RIGHT, deg_to_rad(degrees))
	await _try(guard, "vertical_angle", raised.call(20.0), raised.call(35.0), 70.0)


func _drag_light() -> void:
	var light := add("SpotLight3D", {"spot_range": 3.0})
	var guard := add("GuardVision", {"spot_light": light, "follow_light": true, "name": "Lit"})
	await select(guard)
	await _try(light, "spot_range", _ahead(3.0), _ahead(2.0), 2.0)
	await _try(light, "spot_angle", _ahead(2.0, 45.0), _ahead(2.0, 20.0), 20.0)
	check(guard.view_angle == 90.0 and guard.view_distance == 5.0, "the guard's own are kept")


## Drags and cancels, then drags, undoes and redoes.
func _try(node: Node, property: String, from: Vector3, to: Vector3, wanted: Variant = null) -> void:
	var before: Variant = node.get(property)
	await drag(from, to, true)
	check(node.get(property) == before, property + " is as before after a cancelled drag")
	await drag(from, to)
	var after: Variant = node.get(property)
	check(after != before and wanted in [null, after], "%s is dragged to %s" % [property, after])
	await pick("Undo")
	check(node.get(property) == before, "undo restores %s exactly" % property)
	await pick("Redo")
	check(node.get(property) == after, "redo sets %s again" % property)
	await rest(0.1)


func _ahead(distance: float, degrees_right := 0.0) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.DOWN, deg_to_rad(degrees_right)) * distance
