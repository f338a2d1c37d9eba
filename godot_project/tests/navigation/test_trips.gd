extends "res://tests/navigation/navigation_case.gd"
## What a script sees of a trip.

const PLACE := Vector3(0, 0, -8)

var _mover: VariableJumpBody
var _navigator: LightfootNavigator


func before_each():
	super()
	course.ground(20)
	_mover = course.walker(Vector3.ZERO)
	_navigator = navigator_of(_mover)


func test_it_walks_straight_there_and_says_so_once():
	var signals := watch(_navigator)
	check_eq(_navigator.status, IDLE)
	check_near(time_to(_mover, PLACE), 8.0 / 5.0, 0.01)
	for _each in 180:
		send(_mover, PLACE)
		await ticks()
		check_near(_mover.position.x, 0.0, 0.001)
	check_eq(signals.names(), ["arrived"])
	check_eq(_navigator.status, ARRIVED)
	check_near(_mover.position, PLACE, 0.3)
	check_eq(_mover.velocity, Vector3.ZERO)


func test_all_three_movers_get_over_a_wall():
	_mover.free()
	course.block(Vector3(-20, 0, -3), Vector3(20, 0.9, -5))
	for mover in [VariableJumpBody.new(), DoubleJumpCharacter.new(), ArcJumpMover.new()]:
		course.walker(Vector3.UP * 0.5, [], mover)
		check("jump" in (await arrive(mover, PLACE, mover.get_class())).moves)
		mover.free()


func test_height_counts():
	course.block(Vector3(-2, 4, -6), Vector3(2, 4.2, -10))
	check_eq((await travel(_mover, PLACE + Vector3.UP * 4.2)).status, UNREACHABLE)
	check_near(_mover.position, PLACE, 0.5)
	send(_mover, PLACE + Vector3.UP * 4.2, 4.5)
	await ticks(2)
	check_eq(_navigator.status, ARRIVED)


func test_the_route_runs_from_its_feet_round_the_corner_and_shrinks():
	course.block(Vector3(-9, 0, -4), Vector3(2, 4, -4.3))
	check(_navigator.get_route().is_empty())
	send(_mover, PLACE)
	var route := _navigator.get_route()
	check_near(route[0], Vector3.ZERO, 0.01)
	check_near(route[1], Vector3(2.4, 0, -4), 0.6)
	check_near(route[-1], PLACE, 0.01)
	await until(func(): return _mover.position.z < -5.5)
	check_eq(_navigator.get_route().size(), 2)
	await follow(_mover)
	check(_navigator.get_route().is_empty())


func test_it_catches_up_with_a_place_that_moves():
	course.block(Vector3(3, 0, -2), Vector3(4, 4, -12))
	var place := PLACE
	for _each in 400:
		place.x += 2.5 / 60
		send(_mover, place, 0.8)
		await ticks()
	check_near(_mover.position, place, 1.1)


func test_stop_gives_the_input_back():
	_mover.use_input_actions = false
	send(_mover, PLACE)
	await ticks(30)
	check_near(_mover.move_input, Vector2.UP, 0.001)
	_navigator.stop()
	_mover.move_input = Vector2.RIGHT
	await ticks(60)
	check_eq(_navigator.status, IDLE)
	check_near(_mover.velocity, Vector3.RIGHT * 5, 0.001)


func test_a_twin_with_the_same_input_goes_the_same_way():
	course.block(Vector3(-20, 0, -3), Vector3(20, 1, -5))
	var twin := course.walker(Vector3.ZERO)
	twin.add_collision_exception_with(_mover)
	twin.collision_layer = 0
	twin.use_input_actions = false
	twin.auto_step = false
	send(_mover, PLACE)
	while _navigator.status == MOVING:
		await ticks()
		twin.move_input = _mover.move_input
		twin.jump_input = _mover.jump_input
		twin.step(1.0 / 60)
		if not check_near(twin.position, _mover.position, 0.01):
			return


func test_a_script_of_its_own_switches_nothing_off():
	var script := GDScript.new()
	script.source_code = "extends LightfootNavigator\nfunc _ready(): pass\n"
	script.source_code += "func _physics_process(_delta): pass"
	script.reload()
	_navigator.set_script(script)
	await arrive(_mover, PLACE)


func test_it_waits_while_it_is_disabled():
	_navigator.process_mode = PROCESS_MODE_DISABLED
	send(_mover, PLACE)
	await ticks(20)
	check_near(_mover.position, Vector3.ZERO, 0.01)
	_navigator.process_mode = PROCESS_MODE_INHERIT
	check_eq((await follow(_mover)).status, ARRIVED)


func test_a_trip_outlasts_a_teleport_and_a_new_parent():
	send(_mover, PLACE)
	await ticks(20)
	_mover.teleport(Vector3(8, 0, 0))
	await ticks(20)
	_mover.reparent(self)
	check_eq((await follow(_mover)).status, ARRIVED)
	check_near(_mover.position, PLACE, 0.3)


func test_a_handler_may_send_it_on_or_free_the_mover_or_the_level():
	_navigator.arrived.connect(_navigator.go_to.bind(Vector3.ZERO), CONNECT_ONE_SHOT)
	await travel(_mover, Vector3(2, 0, 0))
	check_near(_mover.position, Vector3.ZERO, 0.3)
	for path in [".", ".."]:
		var mover := course.walker(Vector3(5, 0, 0))
		var doomed := mover.get_node(path)
		navigator_of(mover).arrived.connect(func(): doomed.free())
		send(mover, Vector3(5, 0, -1))
		await ticks(40)
		check(not is_instance_valid(doomed), path)
		if is_instance_valid(mover):
			mover.free()


func test_bad_values_are_refused_and_the_trip_goes_on():
	send(_mover, PLACE)
	expect_error("go_to(location)", 2)
	_navigator.go_to(Vector3(NAN, 0, 0))
	_navigator.go_to(Vector3.INF)
	expect_error("go_to(near_enough): -1 is outside")
	_navigator.go_to(Vector3.ONE, -1)
	expect_error("get_travel_time(location)")
	check_eq(_navigator.get_travel_time(Vector3(0, NAN, 0)), INF)
	for property in ["max_drop", "leap_cost", "leap_speed_scale"]:
		var before = _navigator.get(property)
		expect_error(property + ": NaN is outside")
		_navigator.set(property, NAN)
		check_eq(_navigator.get(property), before)
	await follow(_mover)
	check_near(_mover.position, PLACE, 0.3)


func test_a_place_far_off_the_level_takes_it_to_the_edge():
	check_eq((await travel(_mover, Vector3(0, 0, -1e8))).status, UNREACHABLE)
	check_near(_mover.position.y, 0.0, 0.01)


func test_with_no_mover_or_no_shape_it_gives_up_and_says_why_once():
	var stray := LightfootNavigator.new()
	add_child(stray)
	var shapeless := course.walker(Vector3.ONE)
	shapeless.get_child(0).free()
	expect_error("its parent is not a mover")
	expect_error("has no collision shape")
	for navigator in [stray, navigator_of(shapeless)]:
		var signals := watch(navigator)
		for _each in 10:
			navigator.go_to(PLACE)
			await ticks()
		check_eq(signals.names(), ["gave_up"])
		check_eq(navigator.status, UNREACHABLE)
	check_eq(stray.get_travel_time(PLACE), INF)


func test_a_misspelt_move_is_an_error():
	expect_error('Without has "jmup"')
	_navigator.without = ["jmup"]
	await arrive(_mover, PLACE)
