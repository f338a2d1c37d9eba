extends "res://tests/stealth/guard_case.gd"
## The signals of a guard that leaves the tree, and of a game that quits.

const WAYS_OUT := ["remove", "reparent", "free", "queue_free"]

var _nodes := {}


class Listener:
	extends Node3D
	var heard: Array

	func hear(_first = null, _second = null) -> void:
		heard.append(is_inside_tree())


func _build() -> void:
	_nodes.level = add(Listener.new())
	_nodes.body = add(Listener.new(), {}, _nodes.level)
	_nodes.guard = add_guard({"time_to_spot_player": 0.0}, _nodes.body)
	_nodes.player = add_point(AHEAD, _nodes.level)
	await ticks()


func _take_out(node: Node, how: String) -> void:
	match how:
		"remove":
			node.get_parent().remove_child(node)
		"reparent":
			node.reparent(add(Node3D.new(), {"position": FAR}), false)
		_:
			node.call(how)


func _free(which: String) -> void:
	if is_instance_valid(_nodes[which]):
		_nodes[which].free()


func test_a_handler_may_free_any_node_however_the_guard_goes():
	for leaver in ["guard", "body", "level"]:
		for how in WAYS_OUT:
			for victim in ["level", "body", "guard", "player"]:
				await _build()
				var names := []
				var handler := func(guard, _player):
					names.append(guard.name)
					_free(victim)
				Lightfoot.player_lost.connect(handler, CONNECT_ONE_SHOT)
				_take_out(_nodes[leaver], how)
				await ticks(2)
				var about := "%s %s, %s freed" % [leaver, how, victim]
				check(names.size() == 1 and not is_instance_valid(_nodes[victim]), about)
				_nodes.keys().map(_free)


func test_a_handler_of_the_guards_own_signal_may_free_the_level():
	for how in ["remove", "free", "queue_free"]:
		await _build()
		_nodes.guard.player_lost.connect(func(_player): _free("level"))
		_take_out(_nodes.body, how)
		await ticks(2)
		check(not is_instance_valid(_nodes.level), how)
		_nodes.keys().map(_free)
		check(not is_instance_valid(_nodes.guard), how)


func test_listeners_that_go_with_the_guard_hear_once_while_they_are_in_the_tree():
	for leaver in ["guard", "body", "level"]:
		for how in ["remove", "free", "queue_free"]:
			await _build()
			var heard := []
			_nodes.body.heard = heard
			_nodes.level.heard = heard
			_nodes.guard.player_lost.connect(_nodes.body.hear)
			Lightfoot.player_lost.connect(_nodes.level.hear)
			var outsider := watch(_nodes.guard, ["sight_lost", "player_lost"])
			_take_out(_nodes[leaver], how)
			await ticks(2)
			check_eq(heard, [true, true], "%s %s" % [leaver, how])
			check_eq(outsider.names(), ["sight_lost", "player_lost"])
			_nodes.keys().map(_free)


func test_a_game_that_leaves_lambdas_on_the_singleton_quits_cleanly():
	var game := start_godot(["--fixed-fps", "60", "--script", "res://tests/stealth/quit_game.gd"])
	check_eq(await game.finish(), 0)
	check_eq(game.lines_after("quitting"), PackedStringArray(["in a chase"]))
