extends "res://bench/stealth/guard_suite.gd"
## GuardVision beside a GDScript guard, and what its questions cost.

const ScriptGuard := preload("res://bench/stealth/script_guard.gd")


func run() -> void:
	for yard_name: String in YARDS:
		for guards: int in [100, 1000, 10_000]:
			if begin("%s yard, %d guards" % [yard_name, guards]):
				await _compare(yard_name, guards)
	var cases: Dictionary[String, Callable] = {
		"spot lights": _compare_with_lights,
		"growth": _measure_growth,
		"stepping": _measure_stepping,
		"questions": _measure_questions,
		"lights": _measure_lights,
	}
	for case_name in cases:
		if begin(case_name):
			await cases[case_name].call()


func _compare(yard_name: String, guards: int) -> void:
	var contenders := {
		"script": _yard(yard_name, guards, _theirs), "ours": _yard(yard_name, guards, _ours)
	}
	var cost := await time_own_work(contenders, 2 if guards > 1000 else rounds)
	if guards == 1000:
		at_least("script / ours", cost["script"] / cost["ours"], YARDS[yard_name][3])
	else:
		report("script / ours", cost["script"] / cost["ours"], "times")


func _compare_with_lights() -> void:
	var yards := {}
	for contender: String in ["script", "ours"]:
		var yard := Yard.new(30.0, 37, TARGETS)
		var make := _theirs if contender == "script" else _ours
		yard.add_child(yard.crowd(1000, false, _with_light.bind(make)))
		yards[contender] = yard
	var cost := await time_own_work(yards)
	at_least("script / ours", cost["script"] / cost["ours"], 6.0)


func _measure_growth() -> void:
	var scenes := {
		"base": _yard("dense", 1000, _ours),
		"guards": _yard("dense", 10_000, _ours),
		"sparse": _yard("large still", 1000, _ours),
		"targets": _yard("large still", 1000, _ours, TARGETS * 10),
	}
	var cost := await time_own_work(scenes, 12)
	at_most("10 times the guards, dense yard", cost["guards"] / cost["base"], 12.0)
	at_most("10 times the targets, large yard", cost["targets"] / cost["sparse"], 10.0)


func _measure_stepping() -> void:
	var stepped := _yard("large still", 1000, _ours)
	var guards: Array[GuardVision] = []
	guards.assign(stepped.find_children("", "GuardVision", true, false))
	for guard in guards:
		guard.auto_step = false
	var step_all := func() -> void:
		for guard in guards:
			guard.step(1.0 / 60.0)
	stepped.add_child(Worker.new(step_all))
	var cost := await time_own_work({"sweep": _yard("large still", 1000, _ours), "step": stepped})
	at_most("step / sweep", cost["step"] / cost["sweep"], 10.0)


func _measure_questions() -> void:
	var room := _room()
	var guard: GuardVision = room.get_node("Guard")
	var target: Node3D = room.get_node("Target")
	add_child(room)
	var questions := {
		"check_sight": guard.check_sight.bind(target),
		"time_to_spot_at": guard.time_to_spot_at.bind(target.position),
	}
	var cost := await time_calls(questions)
	room.free()
	at_most("time_to_spot_at / check_sight", cost["time_to_spot_at"] / cost["check_sight"], 2.0)


func _measure_lights() -> void:
	for question: String in ["can_see", "get_light_level"]:
		var scenes := {}
		for count: int in [10, 1000]:
			var room := _room()
			var guard: GuardVision = room.get_node("Guard")
			var target: Node3D = room.get_node("Target")
			guard.min_light_level = 0.1
			guard.auto_step = false
			for index in count:
				var lamp := OmniLight3D.new()
				lamp.position = target.position + Vector3.UP * 2.0 if index < 10 else FAR_AWAY
				lamp.shadow_enabled = true
				lamp.add_to_group("stealth_light")
				room.add_child(lamp)
			var measure := Lightfoot.get_light_level.bind(target.position, target)
			room.add_child(
				Worker.new(guard.can_see.bind(target) if question == "can_see" else measure)
			)
			scenes["%s, %d" % [question, count]] = room
		var cost := (await time_own_work(scenes)).values()
		at_most(question + ", 1,000 lights / 10", cost[1] / cost[0], 3.0)


## A floor, and a guard that looks at a target.
func _room() -> Node:
	var room := Yard.new(30.0, 0, 0)
	var parts := {"Guard": _listener(), "Target": Node3D.new()}
	for part: String in parts:
		var node: Node3D = parts[part]
		node.name = part
		node.position = Vector3(0.0, 1.0, 0.0 if part == "Guard" else -5.0)
		room.add_child(node)
	return room


func _with_light(make: Callable) -> Node3D:
	var guard: Node3D = make.call()
	var light := SpotLight3D.new()
	guard.add_child(light)
	guard.set("spot_light", light)
	return guard


func _theirs() -> Node3D:
	var guard := ScriptGuard.new()
	guard.view_distance = VIEW_DISTANCE
	return guard
