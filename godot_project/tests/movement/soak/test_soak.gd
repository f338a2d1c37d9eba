extends "res://tests/movement/soak/courses.gd"
## Random input over random courses. Each course has a seed of its own, so
## `cargo xtask test soak --seed N` starts at the one that a failure names.

const Judge := preload("res://tests/movement/soak/judge.gd")
const TICKS_A_COURSE := 500

## Each mover's ticks count.
var _judged := 0


func test_no_mover_ends_inside_geometry_stops_or_pops():
	var total := int(option("ticks", "1000000" if is_long() else "50000"))
	tick_limit = total
	var faults := 0
	var number := 0
	while _judged < total:
		random.seed = run_seed() + number
		build_course()
		await ticks()
		var fault := await _run()
		faults += int(not check(fault == "", "seed %d: %s" % [run_seed() + number, fault]))
		clear()
		number += 1
	print("%d faults in %d ticks on %d courses" % [faults, _judged, number])


## Returns the first thing that went wrong, if anything did.
func _run() -> String:
	var judges := [Judge.new(add_random_mover(Vector3(0, 5, 0), MOVERS), self)]
	# Nothing can meet an ArcJumpMover, so it has no company.
	if course == Course.TRAFFIC and judges[0].mover is CharacterBody3D:
		judges.append(Judge.new(add_random_mover(Vector3(1.5, 5, 0), BODIES), self))
	for n in TICKS_A_COURSE:
		if course == Course.TRAFFIC:
			await ticks()
		for judge in judges:
			_press_at_random(judge.mover)
			var fault: String = judge.step()
			_judged += 1
			if fault:
				var where := [Course.keys()[course], n, judge.mover.position]
				return about(judge.mover, "%s, in %s on tick %d at %s" % ([fault] + where))
	var mover: Node3D = judges[0].mover
	return "" if course == Course.TRAFFIC or _can_move(mover) else about(mover, "is stuck")


func _press_at_random(mover: Node3D):
	if random.randf() < 0.04:
		mover.move_input = Vector2.from_angle(between(0, TAU)) * float(random.randf() < 0.9)
	if random.randf() < 0.04:
		mover.jump_input = not mover.jump_input
	if random.randf() < 0.01 and mover is CharacterBody3D:
		mover.crouch_input = random.randf() < 0.4
		mover.sprint_input = random.randf() < 0.3
	if random.randf() < 0.002 and course != Course.HILLS:
		mover.launch(Vector3(between(-30, 30), between(-20, 8), between(-30, 30)), 0.2)


## Whether some way out, a jump included, takes it anywhere.
func _can_move(mover: Node3D) -> bool:
	var start := mover.position
	for way in 8:
		mover.move_input = Vector2.from_angle(way * TAU / 8)
		for n in 30:
			mover.jump_input = n > 10
			drive(mover, 1)
			if mover.position.distance_to(start) > 0.2:
				return true
	return false
