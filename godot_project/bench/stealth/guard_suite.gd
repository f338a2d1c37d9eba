extends "res://bench/suite.gd"
## What the guards' suites share: their yards, and timing the guards' own work.

const Stopwatch := preload("res://bench/stealth/stopwatch.gd")
const Yard := preload("res://bench/stealth/yard.gd")

const VIEW_DISTANCE := 10.0
const TARGETS := 4
const FAR_AWAY := Vector3(1000.0, 0.0, 0.0)
## Each yard's width, walls, whether its guards turn, and the speed-up that 1,000 must reach.
const YARDS := {
	"large still": [200.0, 200, false, 20.0],
	"large turning": [200.0, 200, true, 15.0],
	"dense": [30.0, 16, false, 8.0],
}


## Calls `work` in each tick.
class Worker:
	extends Node

	var work: Callable

	func _init(job: Callable) -> void:
		work = job

	func _physics_process(_delta: float) -> void:
		work.call()


func _init() -> void:
	# Long enough for meters to fill.
	round_ticks = 30
	rounds = 8


## The scenes take turns in the tree, and are then freed. A cost is the median tick, in
## microseconds: a tick is so short that another process interrupts few of them.
func _time_guards(scenes: Dictionary, round_count: int) -> Dictionary[String, float]:
	var samples: Dictionary[String, Array] = {}
	for _round in round_count:
		for contender: String in scenes:
			var scene: Node = scenes[contender]
			var stopwatch := Stopwatch.new()
			await get_tree().process_frame
			add_child(scene)
			add_child(stopwatch)
			while stopwatch.samples.size() < warm_up_ticks + round_ticks:
				await get_tree().process_frame
			samples.get_or_add(contender, []).append_array(stopwatch.samples.slice(warm_up_ticks))
			stopwatch.free()
			remove_child(scene)
	var costs: Dictionary[String, float] = {}
	for contender: String in scenes:
		samples[contender].sort()
		costs[contender] = samples[contender][samples[contender].size() >> 1]
		report(contender, costs[contender], "µs/tick")
		var scene: Node = scenes[contender]
		scene.free()
	return costs


func _yard(yard_name: String, guards: int, make: Callable, targets := TARGETS) -> Node:
	var layout: Array = YARDS[yard_name]
	var yard := Yard.new(layout[0], layout[1], targets)
	yard.add_child(yard.crowd(guards, layout[2], make))
	return yard


func _ours() -> GuardVision:
	var guard := GuardVision.new()
	guard.view_distance = VIEW_DISTANCE
	return guard


func _listener() -> GuardVision:
	var guard := _ours()
	guard.target_group = &""
	return guard
