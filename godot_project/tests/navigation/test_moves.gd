extends "res://tests/navigation/navigation_case.gd"
## The moves that it has, and the settings that choose among them.

const START := Vector3(0, 0, 3)
const ROOF := Vector3(0, 1.4, -4)


func test_it_walks_up_stairs_and_ramps():
	course.ground()
	for step in 8:
		course.block(Vector3(-1, 0, -0.3 * step), Vector3(1, 0.25 * (step + 1), -3))
	course.block(Vector3(-1, 0, -3), Vector3(1, 2, -6))
	course.ramp(Vector3(0, 2, -6), Vector3(0, 5, -10))
	course.block(Vector3(-1, 4.8, -10), Vector3(1, 5, -12))
	var mover := course.walker(START)
	navigator_of(mover).without = ["jump"]
	check_eq((await arrive(mover, Vector3(0, 5, -11))).moves, [])


func test_it_steps_over_what_it_can_and_hops_onto_the_rest():
	for height in [0.2, 0.35, 0.4, 0.6]:
		for is_baked in [false, true]:
			new_course(height * 100)
			course.ground(6)
			course.block(Vector3(-6, 0, 0), Vector3(6, height, -6))
			if is_baked:
				course.bake()
			var about := "%s m, baked: %s" % [height, is_baked]
			var trip := await arrive(course.walker(START), Vector3(0, height, -3), about)
			check_eq(trip.moves, ["jump"] if height > 0.35 else [], about)
			check(extent(trip).end.y < height + 0.7, about)


func test_it_gets_onto_a_table_and_a_floating_platform():
	course.ground()
	course.block(Vector3(-1, 0.9, -1), Vector3(1, 1, 0))
	course.block(Vector3(3, 2.8, -3), Vector3(6, 3, 0))
	var mover := course.walker(START, ["LedgeGrab"])
	await arrive(mover, Vector3(0, 1, -0.5))
	await arrive(mover, Vector3(4.5, 0, -1.5))
	await arrive(mover, Vector3(4.5, 3, -1.5))


func test_it_crosses_on_pillars_that_are_not_in_line():
	course.block(Vector3(-2, -1, 1), Vector3(2, 0, 5))
	var tops := [Vector3(1, 0.5, -2), Vector3(-1.5, 1, -4.5), Vector3(1, 0, -7.5)]
	for top: Vector3 in tops:
		course.block(top + Vector3(-0.5, -5, -0.5), top + Vector3(0.5, 0, 0.5))
	check((await arrive(course.walker(START), tops[-1])).moves.size() > 1)


func test_each_move_carries_it_over_a_gap_that_it_cannot_cross_without():
	var cases := [["jump", 3.0], ["air_jump", 7.0], ["sprint", 7.0], ["Dash", 6.8]]
	for case in cases:
		new_course(31)
		var far_side := _dig(case[1])
		var body = DoubleJumpCharacter.new() if case[0] == "air_jump" else VariableJumpBody.new()
		var mover := course.walker(START, ["Dash"] if case[0] == "Dash" else [], body)
		mover.walk_speed = 5.0
		if case[0] == "sprint":
			mover.use_input_actions = false
			mover.sprint_speed_scale = 1.8
		navigator_of(mover).without = [case[0]]
		check_eq((await travel(mover, far_side)).status, UNREACHABLE, case[0])
		check_near(mover.position.y, 0.0, 0.01, case[0])
		navigator_of(mover).without = []
		await ticks(20)
		var trip := await arrive(mover, far_side, case[0])
		check(extent(trip).position.y > -2.0, case[0])


func test_it_does_without_an_ability_that_the_mover_keeps():
	course.ground()
	course.block(Vector3(-10, 0, -2), Vector3(10, 3, -10))
	var mover := course.walker(START, ["LedgeGrab"])
	check(time_to(mover, Vector3(0, 3, -4)) < 4)
	navigator_of(mover).without = ["LedgeGrab"]
	check_eq(time_to(mover, Vector3(0, 3, -4)), INF)
	check(mover.get_node("LedgeGrab").enabled)


func test_it_swims_a_moat():
	var far_side := _dig(10)
	course.block(Vector3(-4, -5, 0), Vector3(4, -4, -10))
	course.zone(Vector3(-4, -4, 0), Vector3(4, -0.2, -10), {water = true})
	var trip := await arrive(course.walker(START, ["Swim", "LedgeGrab"]), far_side)
	check(extent(trip).position.y > -3.0)


func test_it_takes_a_spring_to_a_roof_and_walks_round_it_otherwise():
	course.ground()
	course.block(Vector3(-10, 0, -3), Vector3(10, 5, -10))
	course.zone(
		Vector3(-0.5, 0, -1.5), Vector3(0.5, 0.3, -0.5), {launch_velocity = Vector3.UP * 14}
	)
	var mover := course.walker(Vector3(-4, 0, -1))
	check(extent(await arrive(mover, Vector3(4, 0, -1))).end.y < 2.0)
	await arrive(mover, Vector3(0, 5, -6))


func test_it_jumps_from_wall_to_wall_up_a_shaft():
	course.ground()
	course.block(Vector3(-3, 0, -1), Vector3(3, 5, -5))
	course.block(Vector3(-3, 0, 1), Vector3(3, 8, 1.5))
	var trip := await arrive(course.walker(Vector3(5, 0, 0), ["WallJump"]), Vector3(0, 5, -3))
	check_eq(trip.moves, ["WallJump"])


func test_leap_cost_makes_it_take_the_ramp():
	_build_terrace(1.4)
	var mover := course.walker(START)
	check_eq((await arrive(mover, ROOF)).moves, ["jump"])
	navigator_of(mover).leap_cost = 10
	check_eq((await arrive(mover, START)).moves, [])


func test_it_falls_no_farther_than_max_drop():
	_build_terrace(3.0)
	var mover := course.walker(Vector3(0, 3, -4))
	var by_drop := time_to(mover, START)
	navigator_of(mover).max_drop = 0.4
	check(time_to(mover, START) > by_drop + 1)
	check_eq((await arrive(mover, START)).moves, [])


func test_it_does_not_strand_itself_for_a_place_that_it_cannot_reach():
	course.ground()
	course.block(Vector3(-3, 0, 0), Vector3(3, 4, 6))
	var mover := course.walker(Vector3(0, 4, 3))
	check_eq((await travel(mover, Vector3(0, 0, -30))).status, UNREACHABLE)
	check_near(mover.position, Vector3(0, 4, 0), 0.6)


func test_it_never_touches_a_lethal_zone():
	course.ground()
	var pool := course.zone(Vector3(-3, -1, 0), Vector3(10, 0.05, -6), {lethal = true})
	var ditch := course.zone(Vector3(-10, -1, -2), Vector3(-3, 0.05, -3.5), {lethal = true})
	var signals := [watch(pool), watch(ditch)]
	var mover := course.walker(START)
	check_eq((await arrive(mover, Vector3(2, 0, -8))).moves, ["jump"])
	check_eq((await travel(mover, Vector3(2, 0, -4))).status, UNREACHABLE)
	await ticks(30)
	check_eq(signals[0].names() + signals[1].names(), [])


func test_leap_speed_scale_carries_a_stroller_over_a_gap():
	var far_side := _dig(3.5)
	var mover := course.walker(START)
	mover.walk_speed = 1.6
	check_eq(time_to(mover, far_side), INF)
	navigator_of(mover).leap_speed_scale = 3
	await arrive(mover, far_side)
	check_eq(mover.speed_scale, 1.0)


func test_it_finishes_a_leap_after_stop():
	var mover := course.walker(START)
	send(mover, _dig(3.5))
	await until(func(): return mover.position.z < -0.5)
	navigator_of(mover).stop()
	check(navigator_of(mover).is_crossing)
	await ticks(90)
	check(mover.is_grounded() and mover.position.z < -3.5 and not navigator_of(mover).is_crossing)


func test_it_jumps_at_other_tick_rates():
	for rate in [20, 144]:
		await set_tick_rate(rate)
		new_course(rate)
		var far_side := _dig(3.5)
		await arrive(course.walker(START), far_side, str(rate))


func test_it_works_on_the_ceiling():
	course.rotation_degrees.x = 180
	var far_side := _dig(3.0)
	var mover := course.walker(START)
	mover.up_direction = Vector3.DOWN
	await arrive(mover, far_side)


## Returns a place on the far side.
func _dig(gap: float) -> Vector3:
	course.block(Vector3(-4, -4, 0), Vector3(4, 0, 6))
	course.block(Vector3(-4, -4, -gap), Vector3(4, 0, -gap - 5))
	return Vector3(0, 0, -gap - 2)


## With a walled ramp 8 m to the side.
func _build_terrace(height: float):
	course.ground(12)
	course.block(Vector3(-12, 0, -2), Vector3(12, height, -12))
	course.ramp(Vector3(8, 0, 4), Vector3(8, height, -2))
	for x in [6.8, 9.0]:
		course.block(Vector3(x, 0, -2), Vector3(x + 0.2, 7, 4))
