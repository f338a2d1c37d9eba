extends "res://bench/suite.gd"
## What props that are far away cost a player's step, and how a save and a load grow.

const KIT := "res://addons/lightfoot/kit/%s.tscn"
const PROPS: Array[String] = ["door", "key", "loot", "lamp", "wardrobe", "exit", "checkpoint"]
const COUNTS: Array[int] = [200, 2000]
const DELTA := 1.0 / 60.0


func run() -> void:
	if begin("1,000 props far away"):
		await _measure_step()
	if begin("ten times the saved nodes"):
		await _measure_saves()


func _measure_step() -> void:
	var levels := {"no props": _level(0), "1,000 props": _level(1000), "and a ladder": _level(1000)}
	levels["no props, Use off"] = _level(0)
	var ladder := _make("props/ladder")
	ladder.position.x = -30.0
	(levels["and a ladder"] as Node).add_child(ladder)
	for title: String in levels:
		var player: DoubleJumpCharacter = _make("player")
		player.auto_step = false
		player.use_input_actions = false
		player.get_node("Use").set(&"enabled", not title.ends_with("off"))
		var level: Node = levels[title]
		level.add_child(player)
	var costs := await _take_turns(levels, _time_steps, "µs/step")
	at_most("with the props / without", costs["1,000 props"] / costs["no props"], 1.1)
	# A ladder is a zone, and a mover looks for those in a query of its own.
	at_most("with a ladder too / without", costs["and a ladder"] / costs["no props"], 1.1)
	report("with Use / without", costs["no props"] / costs["no props, Use off"], "times")
	for level: Node in levels.values():
		level.free()


## Only one level is in the tree at a time, since a zone in any world has every mover look for it.
func _time_steps(level: Node) -> float:
	add_child(level)
	await get_tree().physics_frame
	var cost := await _time_round_of_calls(_step.bind(level.get_node("Player")), 200)
	remove_child(level)
	return cost


## It runs in circles.
func _step(player: DoubleJumpCharacter) -> void:
	var inward := -player.position.slide(Vector3.UP)
	player.steer(
		(inward.cross(Vector3.UP) + inward * 0.2).normalized() if inward else Vector3.RIGHT
	)
	player.step(DELTA)


## Each load has to make a tenth of the props again.
func _measure_saves() -> void:
	rounds = 5
	var calls := {}
	var levels: Array[Node] = []
	for count in COUNTS:
		var level := _level(count)
		var saves := LightfootSaves.new()
		for prop in PROPS:
			saves.spawnable.append(load(KIT % ("props/" + prop)))
		level.add_child(saves)
		add_child(level)
		levels.append(level)
		var bytes := saves.capture()
		calls["save %d" % count] = saves.capture
		calls["load %d" % count] = _lose_and_load.bind(saves, bytes, count)
	var costs := await time_calls(calls, 1)
	for what: String in ["save", "load"]:
		var ratio := costs["%s %d" % [what, COUNTS[1]]] / costs["%s %d" % [what, COUNTS[0]]]
		at_most(what + ", ten times the nodes", ratio, 12.0)
	for level in levels:
		level.free()


func _lose_and_load(saves: LightfootSaves, bytes: PackedByteArray, count: int) -> void:
	for index in range(1, count, 10):
		saves.get_node("../Prop%d" % index).free()
	saves.restore(bytes)


## A floor, and props in rows that begin 30 m from its middle.
func _level(count: int) -> Node3D:
	var level := Node3D.new()
	var ground := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	var box := BoxShape3D.new()
	box.size = Vector3(40.0, 1.0, 40.0)
	collider.shape = box
	collider.position.y = -0.5
	ground.add_child(collider)
	level.add_child(ground)
	for index in count:
		var prop := _make("props/" + PROPS[index % PROPS.size()])
		prop.name = "Prop%d" % index
		prop.position = Vector3(30.0 + index % 40 * 3.0, 0.0, floori(index / 40.0) * 3.0)
		level.add_child(prop)
	return level


func _make(scene: String) -> Node3D:
	return (load(KIT % scene) as PackedScene).instantiate()
