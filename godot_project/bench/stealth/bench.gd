extends "res://bench/suite.gd"
## GuardVision beside a GDScript guard. Both are timed over a control crowd of plain nodes.

const ScriptGuard := preload("res://bench/stealth/script_guard.gd")
const Yard := preload("res://bench/stealth/yard.gd")

const VIEW_DISTANCE := 10.0
const TARGETS := 4
## Each yard's width, walls, whether its guards turn, and the speed-up that 1,000 must reach.
const YARDS := {
	"large still": [200.0, 200, false, 7.0],
	"large turning": [200.0, 200, true, 7.0],
	"dense": [30.0, 16, false, 3.5],
}


func run() -> void:
	# Long enough for meters to fill, so that the signals are paid for too.
	round_ticks = 30
	for yard_name: String in YARDS:
		for guards: int in [100, 1000, 10_000]:
			if begin("%s yard, %d guards" % [yard_name, guards]):
				await _compare(yard_name, guards)
	if begin("growth"):
		await _measure_growth()


func _compare(yard_name: String, guards: int) -> void:
	var layout: Array = YARDS[yard_name]
	var yard := Yard.new(layout[0], layout[1], TARGETS)
	add_child(yard)
	report("rays", await _mean_rays(yard.crowd(guards, layout[2], _ours)), "a tick")
	rounds = 12 if guards > 1000 else 32
	var contenders := {
		"control": yard.crowd(guards, layout[2], _plain),
		"script": yard.crowd(guards, layout[2], _theirs),
		"ours": yard.crowd(guards, layout[2], _ours),
	}
	var cost := await time_ticks(contenders)
	yard.free()
	var speed_up := net(cost, "script") / net(cost, "ours")
	if guards == 1000:
		at_least("script / ours", speed_up, layout[3])
	else:
		report("script / ours", speed_up, "times")


## Ten times the guards or the targets also means about ten times the rays.
func _measure_growth() -> void:
	var scenes := {"base": [1000, TARGETS], "guards": [10_000, TARGETS], "targets": [1000, 40]}
	var contenders := {}
	for scene: String in scenes:
		var guards: int = scenes[scene][0]
		var targets: int = scenes[scene][1]
		report("rays, " + scene, await _mean_rays(_large_yard(guards, targets, _ours)), "a tick")
		contenders[scene] = _large_yard(guards, targets, _ours)
		contenders[scene + " control"] = _large_yard(guards, targets, _plain)
	rounds = 24
	var cost := await time_ticks(contenders)
	var base := cost["base"] - cost["base control"]
	for scene: String in ["guards", "targets"]:
		var growth := (cost[scene] - cost[scene + " control"]) / base
		at_most("cost with 10 times the " + scene, growth, 10.0)


func _large_yard(guards: int, targets: int, make: Callable) -> Node:
	var yard := Yard.new(200.0, 200, targets)
	yard.add_child(yard.crowd(guards, false, make))
	return yard


func _mean_rays(scene: Node) -> float:
	const TICKS := 60
	add_child(scene)
	await get_tree().physics_frame
	var total := 0.0
	for _tick in TICKS:
		await get_tree().physics_frame
		total += Lightfoot.get_ray_count()
	scene.free()
	return total / TICKS


func _ours() -> Node3D:
	var guard := GuardVision.new()
	guard.view_distance = VIEW_DISTANCE
	return guard


func _theirs() -> Node3D:
	var guard := ScriptGuard.new()
	guard.view_distance = VIEW_DISTANCE
	return guard


func _plain() -> Node3D:
	return Node3D.new()
