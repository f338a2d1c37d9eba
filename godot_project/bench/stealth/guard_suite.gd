extends "res://bench/suite.gd"
## What the guards' suites share: their yards and their guards.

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
	rounds = 24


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
