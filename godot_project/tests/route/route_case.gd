extends "res://tests/case.gd"
## Builds a level that is not in the tree, and searches it. The player starts at the origin, and
## lanes run along +X. A VariableJumpBody walks at 5 m/s, and jumps 49/30 m high in 14/15 s.

const RADIUS := 0.4
const SPEED := 5.0
const JUMP_HEIGHT := 49.0 / 30.0
const RANGE := SPEED * 14.0 / 15.0
const SCRIPTS := "res://tests/route/scripts/"

var level: Node3D
var player: Node3D
var finder: LightfootRouteFinder
var report: Dictionary


func before_each():
	tick_limit = 200_000
	finder = LightfootRouteFinder.new()
	finder.goals = ["Exit"]
	finder.patience = 5.0
	add_child(finder)
	start_level()


func _exit_tree():
	if is_instance_valid(level):
		level.free()


func start_level(kind: Variant = VariableJumpBody, settings := {}) -> void:
	if is_instance_valid(level):
		level.free()
	level = Node3D.new()
	level.name = "Level"
	player = put(kind.new(), "Player", Vector3.ZERO, {coyote_time = 0.0}.merged(settings, true))
	player.add_to_group(&"player", true)
	if player is ArcJumpMover:
		player.position.y = player.box_size.y / 2.0
		return
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = 1.8
	put(CollisionShape3D.new(), "Shape", Vector3.UP * 0.9, {shape = capsule}, player)


func put(node: Node, node_name: String, at := Vector3.ZERO, settings := {}, parent: Node = null):
	node.name = node_name
	if node is Node3D:
		node.position = at
	for key in settings:
		node.set(key, settings[key])
	(parent if parent else level).add_child(node, true)
	node.owner = level
	return node


## A box between two corners: a StaticBody3D, or else `node`.
func block(from: Vector3, to: Vector3, node_name := "Block", node: Node = null, settings := {}):
	var box := BoxShape3D.new()
	box.size = (to - from).abs()
	node = put(node if node else StaticBody3D.new(), node_name, (from + to) / 2.0, settings)
	put(CollisionShape3D.new(), "Shape", Vector3.ZERO, {shape = box}, node)
	return node


## A floor 2 m wide, with its top at `height`.
func lane(from: float, to: float, height := 0.0):
	return block(Vector3(from, minf(height, 0.0) - 3.0, -1), Vector3(to, height, 1), "Lane")


func exit_at(x: float, height := 0.0):
	return put(Marker3D.new(), "Exit", Vector3(x, height, 0))


## A lane that ends at x = 4, and one that begins `width` later, with the exit at its end.
func gap(width: float, height := 0.0) -> void:
	lane(-1, 4)
	lane(4 + width, 9 + width, height)
	exit_at(8.5 + width, height)


func scripted(kind: Variant, file: String) -> Node:
	var node: Node = kind.new()
	node.set_script(load(SCRIPTS + file))
	return node


func packed() -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(level)
	return scene


## Returns the first goal's figures.
func search(options := {}) -> Dictionary:
	for key in options:
		finder.set(key, options[key])
	finder.level = packed()
	check_eq(finder.find(), OK)
	report = await finder.finished
	print("\n".join(report.lines))
	await ticks()
	return report.goals[0] if report.goals else {}


func check_found(options := {}) -> Dictionary:
	var goal := await search(options)
	check(goal.get("found", false) and report.exit_code == 0, "\n".join(report.lines))
	return goal


func check_not_found(options := {}) -> Dictionary:
	var goal := await search(options)
	check(report.exit_code == 1 and report.exhausted, "\n".join(report.lines))
	return goal


func check_report(part: String) -> void:
	check(part in "\n".join(report.lines), "no '%s' in %s" % [part, report.lines])


## How often the player's signal comes when the route is played in the level.
func count_in_replay(goal: Dictionary, signal_name: String) -> int:
	var copy := packed().instantiate()
	var recorder := LightfootRecorder.new()
	recorder.replay = goal.get("replay")
	copy.get_node(^"Player").add_child(recorder)
	add_child(copy)
	var signals := watch(copy.get_node(^"Player"))
	var playback := watch(recorder)
	recorder.play()
	while recorder.is_playing():
		await ticks()
	check_eq(playback.count("diverged"), 0)
	copy.free()
	return signals.count(signal_name)
