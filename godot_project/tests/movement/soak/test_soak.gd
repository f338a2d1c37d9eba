extends "res://tests/movement/soak/courses.gd"
## Random input over random courses. Each course has a seed of its own, so
## `cargo xtask test soak --seed N` starts at the one that a failure names.

const Judge := preload("res://tests/movement/soak/judge.gd")
const TICKS_A_COURSE := 500
## The faults that a million ticks may have. A short run may have none.
const CEILING := 3
## Courses that once went wrong, by their fault.
const MENDED := {
	"a flat sole walks off a level peak into a hill": [3000134, 3000264, 3000318, 3000321, 3000385],
	"a moving body comes to a mover that hangs still": [5001130],
	"a rising wind holds a mover at the rim of a ledge": [7001306],
	"Godot Physics makes no contact with the corner of a box": [7000053, 7000246, 7001525],
	"a slide hides a shallow overlap": [9100830, 9100848, 9101468, 9200308, 9201079, 9301598],
	"a wedge holds a mover that never lands in it": [14000666],
	"a turn pushes a box through a thin wall": [15001652],
	"a turn ends in a wedge that takes too many looks to leave": [10001488],
	"Jolt gives a depth for a cylinder that only touches an edge": [11000842, 16000364, 31000002],
	"a flat sole grazes a corner in the air, and passes into it": [27000581],
	"a normal is reversed where two edges cross": [12001025],
	"a wall behind the one that was hit is taken for its seam": [11000143],
	"a spring stops a step inside the ground": [10000827, 8000257],
	"a rider is carried down into ground that has turned on the spot": [12001207],
	"a mover stops short of what hides its stair": [12001085, 26001404],
	"a moving body forces a mover under a slab that is too low": [30000422],
	"a mover that leaves a wall is not told of a moving body": [64001411],
	"Godot Physics makes up a contact beside a tilted box": [29001285, 65000862, 66001192],
	"Godot Physics misses the corner of a box while it touches a wall": [79000490],
	"Godot Physics loses the ground under a cylinder": [7001192, 79000515, 79000833],
	"a box that turns on a hill is pushed aside by an inner edge": [35001280, 46001326, 47001634],
	"a turn throws a box out of a wedge": [37000109],
	"a mover creeps into a wedge of one degree": [42000438],
	"a weak rising wind holds a mover against a ceiling": [47000092, 48001466, 49000451],
	"a box steps up onto the side of a stair": [47001101, 48000102],
}

## Each mover's ticks count.
var _judged := 0


func test_no_mover_ends_inside_geometry_stops_or_pops():
	var total := int(option("ticks", "1000000" if is_long() else "50000"))
	tick_limit = total
	var faults := []
	var number := 0
	while _judged < total:
		var fault := await _try(run_seed() + number)
		if fault:
			faults.append(fault)
		number += 1
	var report := "%d faults in %d ticks on %d courses" % [faults.size(), _judged, number]
	report = "\n".join([report] + faults)
	if check(faults.size() <= CEILING * total / 1e6, report):
		print(report)


func test_mended_faults_stay_mended():
	for fault in MENDED:
		for course_seed in MENDED[fault]:
			check_eq(await _try(course_seed), "", fault)


func _try(course_seed: int) -> String:
	random.seed = course_seed
	build_course()
	await ticks()
	var fault := await _run()
	clear()
	return "seed %d: %s" % [course_seed, fault] if fault else ""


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
			_press_at_random(judge)
			var fault: String = judge.step()
			_judged += 1
			if fault:
				var kind: String = (
					Course.keys()[course] + (" with abilities" if is_athletic else "")
				)
				var where := [kind, n, judge.mover.position]
				return about(judge.mover, "%s, in %s on tick %d at %s" % ([fault] + where))
	var mover: Node3D = judges[0].mover
	return "" if course == Course.TRAFFIC or _can_move(mover) else about(mover, "is stuck")


func _press_at_random(judge: Judge):
	var mover := judge.mover
	if random.randf() < 0.04:
		mover.move_input = Vector2.from_angle(between(0, TAU)) * float(random.randf() < 0.9)
	if random.randf() < 0.04:
		mover.jump_input = not mover.jump_input
	if random.randf() < 0.01 and mover is CharacterBody3D:
		mover.crouch_input = random.randf() < 0.4
		mover.sprint_input = random.randf() < 0.3
	if is_athletic and random.randf() < 0.005:
		dash(mover)
	if random.randf() < 0.002 and course != Course.HILLS:
		judge.launch(Vector3(between(-30, 30), between(-20, 8), between(-30, 30)))


## Whether some way out, a jump included, takes it anywhere.
func _can_move(mover: Node3D) -> bool:
	# A wind can be faster than a walk.
	for zone in find_children("*", "LightfootZone", false, false):
		zone.drift = Vector3.ZERO
	var start := mover.position
	for way in 8:
		mover.move_input = Vector2.from_angle(way * TAU / 8)
		for n in 30:
			mover.jump_input = n > 10
			drive(mover, 1)
			if mover.position.distance_to(start) > 0.2:
				return true
	return false
