extends "res://tests/abilities/scripts/script_case.gd"
## Variables that hold nodes, and things that no snapshot can hold.

const ONE_PHYSICS_ENGINE := true

var _mover: Node3D


func before_each():
	_mover = add_driven("VariableJumpBody")


func test_a_typed_collection_keeps_what_is_still_in_place():
	var members := [
		"var hit: Array[RID] = [mover_rid(), mover_rid()]",
		"var calls: Dictionary[int, Callable] = {1: get_name, 2: get_path}",
		"var curves: Array[Curve] = [Curve.new(), Curve.new()]",
		"func mover_rid(): return rid_from_int64(7)",
	]
	var ability := add_ability(_mover, "Trick", [], members)
	var curve: Curve = ability.curves[0]
	var bytes: PackedByteArray = _mover.capture_snapshot()
	ability.hit.pop_back()
	ability.curves.pop_back()
	ability.calls.erase(1)
	check_eq(_mover.restore_snapshot(bytes), OK)
	check_eq([ability.hit, ability.curves], [[rid_from_int64(7)], [curve]])
	check_eq(ability.calls, {2: ability.get_path})


func test_an_entry_whose_key_has_been_freed_is_left_out():
	var members := ["var typed: Dictionary[Node, int] = {}", "var untyped := {}"]
	var ability := add_ability(_mover, "Trick", [], members)
	var nodes := [_add_node("Early"), _add_node("Late"), _add_node("Staying")]
	for index in 3:
		ability.typed[nodes[index]] = index
		ability.untyped[nodes[index]] = index
	nodes[0].free()
	var bytes: PackedByteArray = _mover.capture_snapshot()
	nodes[1].free()
	check_eq(_mover.restore_snapshot(bytes), OK)
	check_eq([ability.typed, ability.untyped], [{nodes[2]: 2}, {nodes[2]: 2}])


func test_a_node_of_another_class_does_not_cost_a_collection_the_rest():
	var members := ["var list: Array[Node3D] = []", "var table: Dictionary[Node3D, int] = {}"]
	var ability := add_ability(_mover, "Trick", [], members)
	var nodes := [_add_node("Changing"), _add_node("Staying")]
	ability.list.assign(nodes)
	ability.table.assign({nodes[0]: 0, nodes[1]: 1})
	var bytes: PackedByteArray = _mover.capture_snapshot()
	nodes[0].free()
	_add_node("Changing", self, Timer.new())
	check_eq(_mover.restore_snapshot(bytes), OK)
	check_eq([ability.list, ability.table], [[null, nodes[1]], {nodes[1]: 1}])


func test_a_collection_gets_its_own_type_whatever_is_in_its_place():
	var ability := add_ability(_mover, "Trick", [], ["var value"])
	var of_nodes := Array([_mover], TYPE_OBJECT, &"Node3D", null)
	var of_cases := Dictionary({self: 1}, TYPE_OBJECT, &"Node3D", get_script(), TYPE_INT, &"", null)
	var values := [[1, 2], of_nodes, of_cases, {"a": 1}, Array([0.5], TYPE_FLOAT, &"", null)]
	for value in values:
		ability.value = value
		var bytes: PackedByteArray = _mover.capture_snapshot()
		for other in values + [null]:
			ability.value = other
			check_eq(_mover.restore_snapshot(bytes), OK)
			check(ability.value == value and ability.value.is_same_typed(value), str(value, other))


func test_a_mover_elsewhere_in_the_tree_finds_the_same_nodes():
	var members := ["var named: Node", "var nameless: Node", "var level: Node", "var own: Node"]
	var ghost := add_driven("VariableJumpBody")
	ghost.reparent(_add_node("Ghosts"))
	var nodes := [_add_node("Compass"), _add_node(""), self]
	var abilities := []
	for mover in [_mover, ghost]:
		abilities.append(add_ability(mover, "Trick", [], members))
		abilities[-1].nameless = nodes[1]
		abilities[-1].level = self
		_add_node("Hook", mover)
	abilities[0].named = nodes[0]
	abilities[0].own = _mover.get_node("Hook")
	check_eq(ghost.restore_snapshot(_mover.capture_snapshot()), OK)
	check_eq([abilities[1].named, abilities[1].nameless, abilities[1].level], nodes)
	check_eq(abilities[1].own, ghost.get_node("Hook"))
	abilities[0].named = null
	check_eq(_mover.restore_snapshot(ghost.capture_snapshot()), OK)
	check_eq(abilities[0].named, nodes[0])


func test_a_nameless_node_is_not_taken_for_its_sibling():
	var ability := add_ability(_mover, "Trick", [], ["var targets := []"])
	var nodes := [_add_node(""), _add_node(""), _add_node("")]
	ability.targets = nodes.slice(0, 2)
	var bytes: PackedByteArray = _mover.capture_snapshot()
	nodes[0].free()
	check_eq(_mover.restore_snapshot(bytes), OK)
	check_eq(ability.targets, [null, nodes[1]])


func test_a_table_of_shared_rows_is_never_copied():
	var ability := add_ability(
		_mover, "Trick", ["steps += 1"], ["var rows := []", "var steps := 0"]
	)
	var before: PackedByteArray = add_driven("VariableJumpBody").capture_snapshot()
	var bytes := PackedByteArray()
	bytes.resize(500_000)
	for row in [bytes, "x".repeat(500_000), PackedStringArray(["x".repeat(500_000)])]:
		ability.rows.resize(60_000)
		ability.rows.fill(row)
		drive(_mover, 1)
		expect_error('the variable "rows" of its ability "Trick"')
		check(_mover.capture_snapshot().is_empty())
	check_eq(_mover.restore_snapshot(before), OK)
	check_eq([ability.steps, ability.rows.size()], [0, 60_000], "the others still start afresh")


func _add_node(title: String, parent: Node = self, node: Node = Node3D.new()) -> Node:
	if title:
		node.name = title
	parent.add_child(node)
	return node
