@tool
extends "res://tests/editor/inside/driver.gd"
## Looks at crowded previews from all round, and measures their labels as the engine draws them.

const SPRINTER := {"action_sprint": "ui_select", "sprint_speed_scale": 1.05, "release_factor": 0.9}
const CASES := [
	["DoubleJumpCharacter", SPRINTER],
	["DoubleJumpCharacter", {"walk_speed": 0.0, "timed_window": false, "air_jumps": 3}],
	["DoubleJumpCharacter", {"jump_speed": 0.5, "double_jump_speed": 0.5}],
	["VariableJumpBody", SPRINTER],
	["ArcJumpMover", {"jump_height": 0.05, "jump_duration": 0.1}],
	["LightfootZone", {"launch_velocity": Vector3(0, 2, 0)}],
	["GuardVision", {"view_angle": 2.0, "peripheral_angle": 4.0, "near_sense_radius": 1.0}],
]
const EYES := [Vector3(6, 2, -1), Vector3(0, 1, 5), Vector3(0.1, 9, -1), Vector3(90, 40, 60)]

var _viewport := EditorInterface.get_editor_viewport_3d()


func drive() -> void:
	await open_blank_scene()
	var crowd := add("Node3D")
	for case: Array in CASES:
		var node := add(case[0], case[1], crowd)
		if node.has_method("launch"):
			add("LightfootDash", {"distance": 0.5}, node)
			add("LightfootLedgeGrab", {}, node)
		if node is CharacterBody3D:
			add("CollisionShape3D", {"shape": SphereShape3D.new()}, node)
		await select(node)
		await _look_from_all_round(str(case))
	await select(crowd)
	await _look_from_all_round("all of them")
	_pick_view("Orthogonal")
	await rest()
	check(_viewport.get_camera_3d().projection == Camera3D.PROJECTION_ORTHOGONAL, "it is flat")
	await _look_from_all_round("all of them, with no perspective")


func _pick_view(item: String) -> void:
	var menu: PopupMenu = part("MenuButton", "*", _viewport.get_parent().get_parent()).get_popup()
	var items := range(menu.item_count).map(menu.get_item_text)
	menu.id_pressed.emit(menu.get_item_id(items.find(item)))


func _look_from_all_round(what: String) -> void:
	for eye: Vector3 in EYES:
		_viewport.get_camera_3d().look_at_from_position(eye, Vector3(0, 1, -1))
		for _each in 4:
			await get_tree().process_frame
		check(_viewport.get_camera_3d().global_position.is_equal_approx(eye), "the camera stays")
		var rects := _rects()
		check(not rects.is_empty(), what + " has labels")
		for one: Label3D in rects:
			for other: Label3D in rects:
				var message := "%s covers %s: %s from %s" % [one.text, other.text, what, eye]
				check(one == other or not rects[one].intersects(rects[other]), message)


## Where each label is on the screen. One of fixed size is scaled by its depth.
func _rects() -> Dictionary:
	var camera := _viewport.get_camera_3d()
	var rects := {}
	for label: Label3D in part("MeshInstance3D", "LightfootDetails").get_children():
		if label.visible and not camera.is_position_behind(label.position):
			var factor := -camera.to_local(label.position).z
			if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
				factor = camera.size / 2.0
			var pose := Transform3D(camera.global_basis * factor, label.position)
			for corner in label.generate_triangle_mesh().get_faces():
				var point := camera.unproject_position(pose * corner)
				rects[label] = rects.get(label, Rect2(point, Vector2.ZERO)).expand(point)
	return rects
