extends "res://tests/abilities/scripts/script_case.gd"
## The base of the tests of quick saves: a `level` to save, which can be built again elsewhere.

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")

var level: Node3D


func before_each():
	add_floor()
	open_level()


## Frees the level, and opens an empty one with another name, one step deeper in the tree.
func open_level() -> void:
	var parent: Node = self
	if is_instance_valid(level):
		parent = Node3D.new()
		level.add_sibling(parent)
		level.free()
	level = Node3D.new()
	level.name = "Level%d" % level.get_instance_id()
	parent.add_child(level)


## Moves a node that another helper has made into the level. With no title, it stays nameless.
func put(node: Node, title := "", parent: Node = level) -> Node:
	if node.get_parent():
		node.get_parent().remove_child(node)
	if title:
		node.name = title
	parent.add_child(node)
	return node


func add_saved(node: Node, source: String, title := "Saved") -> Node:
	node.set_script(compile("extends %s\n%s" % [node.get_class(), source]))
	node.add_to_group("lightfoot_saved")
	return put(node, title)


## Only the first in a level has its scene's name.
func add_guard(at := Vector3.ZERO) -> Guard:
	var guard: Guard = load("res://addons/lightfoot/kit/guard.tscn").instantiate()
	guard.position = at
	guard.get_node("Looks").cone_distance = 0.0
	return put(guard)


func add_target(at: Vector3, parent: Node = level) -> Node3D:
	var target := Node3D.new()
	target.position = at + Vector3.UP
	target.add_to_group("player")
	return put(target, "", parent)


func save() -> PackedByteArray:
	var bytes := Lightfoot.capture_level(level)
	check(not bytes.is_empty(), "no save was made")
	return bytes


func check_loads(bytes: PackedByteArray) -> void:
	check_eq(Lightfoot.restore_level(level, bytes), OK)


func check_refused(bytes: PackedByteArray, message: String, code := ERR_INVALID_DATA) -> void:
	var before := Lightfoot.capture_level(level)
	expect_error(message)
	check_eq(Lightfoot.restore_level(level, bytes), code)
	check(Lightfoot.capture_level(level) == before, "nothing has changed")
