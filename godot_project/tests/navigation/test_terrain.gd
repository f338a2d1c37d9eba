extends "res://tests/navigation/navigation_case.gd"
## Each kind of obstacle, at odd angles, in each kind of collision, with a baked mesh and with none.
## Without `--long`, each kind of collision gets one angle and one of the two.

const START := Vector3(0, 0, 3)


func test_it_jumps_a_gap_and_comes_back():
	await _on_each_course(_build_gap, _cross.bind(Vector3(1, 0, -5), "jump"))


func test_it_climbs_a_stack_of_crates_and_comes_down():
	await _on_each_course(_build_crates, _cross.bind(Vector3(0, 4, -4), "jump"))


func test_it_pulls_itself_onto_a_ledge():
	await _on_each_course(_build_roof.bind(3.0), _cross.bind(Vector3(0, 3, -4), "LedgeGrab"))


func test_it_goes_up_a_ladder_and_down_again():
	await _on_each_course(_build_tower, _cross.bind(Vector3(1, 7, -4), "Climb"))


func test_it_takes_a_drop_with_no_way_back():
	await _on_each_course(_build_roof.bind(5.0), _drop)


func test_a_roof_is_safe_from_one_who_has_no_air_jump():
	await _on_each_course(_build_roof.bind(4.5), _fail_and_outjump)


func _on_each_course(build: Callable, play: Callable):
	tick_limit = 100_000
	var angles := [23.0, 131.0, -77.0, 198.0]
	for medium in 4:
		for turn in 8 if is_long() else 1:
			var degrees: float = angles[(medium + turn / 2) % 4]
			var is_baked: bool = (medium + turn + int(is_jolt())) % 2 == 0
			new_course(degrees, medium)
			build.call()
			await ticks(2)
			if is_baked:
				course.bake()
			var about := [Course.Medium.keys()[medium], degrees, is_baked]
			await play.call("%s at %s degrees, baked: %s" % about)


func _cross(about: String, place: Vector3, kind: String):
	var mover := course.walker(START, ["Climb", "LedgeGrab"] if kind != "jump" else [])
	await ticks(2)
	var estimate := time_to(mover, place)
	var trip := await arrive(mover, place, about)
	check(kind in trip.moves, "%s: %s" % [about, trip.moves])
	check_near(trip.seconds, estimate, 0.5 + estimate / 3, about)
	await arrive(mover, START, about)


func _drop(about: String):
	var roof := Vector3(0, 5, -4)
	var mover := course.walker(roof)
	check_eq((await arrive(mover, START, about)).moves, ["drop"], about)
	check_eq(time_to(mover, roof), INF, about)


func _fail_and_outjump(about: String):
	var roof := Vector3(0, 4.5, -4)
	var guard := course.walker(START, ["LedgeGrab"])
	var signals := watch(navigator_of(guard))
	var trip := await travel(guard, roof)
	check_eq(trip.status, UNREACHABLE, about)
	check_eq(signals.names(), ["gave_up"], about)
	check(guard.position.distance_to(roof) < 5.6, "%s: %s" % [about, guard.position])
	guard.free()
	var thief := course.walker(START, ["LedgeGrab"], DoubleJumpCharacter.new())
	thief.walk_speed = 4.0
	await arrive(thief, roof, about)


func _build_gap():
	course.block(Vector3(-3, -0.5, 0), Vector3(3, 0, 5))
	course.block(Vector3(-3, -0.5, -3.5), Vector3(3, 0, -7))


func _build_crates():
	_build_roof(4.0)
	for step in 3:
		course.block(Vector3(step - 2, 0, -2), Vector3(step - 1, step + 1, -1))


func _build_roof(height: float):
	course.block(Vector3(-4, -0.5, -6), Vector3(4, 0, 5))
	course.block(Vector3(-4, 0, -2), Vector3(4, height, -6))


func _build_tower():
	_build_roof(7.0)
	course.ladder(Vector3(-2, 0, -2), 7.0)
