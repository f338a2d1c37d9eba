@tool
extends "res://tests/editor/inside/driver.gd"
## Presses Bake Links beside a gap, and then widens the gap.


func drive() -> void:
	await open_blank_scene()
	var slab := {size = Vector3(4, 1, 4), position = Vector3(0, -0.5, 0), use_collision = true}
	add("CSGBox3D", slab)
	var far_side := add("CSGBox3D", slab.merged({position = Vector3(7, -0.5, 0)}, true))
	var mover := add_mover("VariableJumpBody")
	add("LightfootNavigator", {}, mover)
	var links := add("LightfootLinks", {name = "Links", mover = mover})
	await select(mover)
	check(not _button("Bake Links").is_visible_in_tree(), "it is offered only for the links")
	await select(links)
	await _bake()
	check("nothing in reach" in _captions(), "an edge with no link says why: %s" % [_captions()])
	var baked: PackedByteArray = links.data
	await pick("Undo")
	await until(func(): return links.data.is_empty() and not _is_drawn(), "a bake is undone")
	await pick("Redo")

	far_side.position.x += 0.5
	await until(func(): return _warns(links) and not _is_drawn(), "a moved floor outdates it")
	var plain := add("CSGBox3D", slab.merged({size = Vector3(290, 1, 290)}, true))
	plain.rotation.x = 0.1
	await rest()
	_button("Bake Links").button_pressed = true
	await until(_button("Cancel").is_visible_in_tree, "a long bake can be cancelled")
	_button("Cancel").button_pressed = true
	await until(_button("Bake Links").is_visible_in_tree, "it is cancelled")
	check(links.data == baked, "the last bake stays")
	plain.free()
	await _bake()
	await until(func(): return not _warns(links), "a new bake ends the warning")
	mover.jump_speed += 1.0
	await until(_warns.bind(links), "a new tuning outdates it")
	await _bake()
	await save()


func _bake() -> void:
	_button("Bake Links").button_pressed = true
	await until(_is_drawn, "the links are drawn")


func _button(text: String) -> Button:
	var buttons := part("Control", "LightfootLinkBar").find_children("*", "Button", false, false)
	return buttons.filter(func(button): return button.text == text).front()


func _is_drawn() -> bool:
	var mesh: Mesh = part("MeshInstance3D", "LightfootLinkArcs").mesh
	return mesh and mesh.get_surface_count() > 0


func _captions() -> Array:
	var labels := part("MeshInstance3D", "LightfootLinkArcs").get_children()
	return labels.filter(func(label): return label.visible).map(func(label): return label.text)


func _warns(links: Node) -> bool:
	var row := row_of(links)
	var tips := range(row.get_button_count(0)).map(
		func(it): return row.get_button_tooltip_text(0, it)
	)
	return "has changed since" in " ".join(tips).replace("\n", " ")
