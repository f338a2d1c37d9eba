extends "res://tests/movement/mover_case.gd"

const RATES := [30, 60, 120, 240]


func test_held_jump_is_on_the_parabola_at_every_rate():
	add_floor()
	for rate in RATES:
		await set_tick_rate(rate)
		var movers := MOVERS.map(add_mover)
		await ticks(2)
		var bases := movers.map(func(mover): return feet(mover).y)
		var watchers := movers.map(watch)
		for mover in movers:
			mover.jump_input = true
		for n in range(1, rate + rate / 10):
			await ticks()
			for index in 3:
				var mover: Node3D = movers[index]
				var height := maxf(parabola(MOVERS[index], float(n) / rate), 0.0)
				check_near(feet(mover).y - bases[index], height, 0.002, about(mover, rate))
				if mover is CharacterBody3D:
					check_eq(mover.is_on_floor(), mover.is_grounded(), about(mover, rate))
		for index in 3:
			check_eq(watchers[index].ticks("jumped"), [1], MOVERS[index])
			check_eq(watchers[index].count("landed"), 1, MOVERS[index])
			check_near(watchers[index].args("landed")[0][0], ARCS[MOVERS[index]][0], 0.02)
			movers[index].free()


func test_second_press_after_0_4_s_reaches_3_487_m_at_every_rate():
	add_floor()
	for rate in RATES:
		var mover := add_driven("DoubleJumpCharacter")
		tap(mover)
		drive(mover, rate * 4 / 10, 1.0 / rate)
		tap(mover)
		check_near(drive_to_landing(mover, 1.0 / rate), 3.487, 0.003, str(rate))


func test_window_is_ticks_22_to_30():
	add_floor()
	for n in range(1, 61):
		var mover := add_driven("DoubleJumpCharacter")
		var seen := watch(mover)
		tap(mover)
		drive(mover, n)
		var inside := n >= 22 and n <= 30
		check_eq(mover.can_double_jump(), inside, str(n))
		check_near(mover.jump_phase, n * TICK / (10.0 / 9.81), 1e-6)
		tap(mover)
		drive(mover, 1)
		check_eq(seen.count("double_jumped"), int(inside), str(n))
		var reason: int = mover.MISS_TOO_EARLY if n < 22 else mover.MISS_TOO_LATE
		check_eq(seen.args("double_jump_missed"), [] if inside else [[reason]], str(n))
		check_eq(seen.count("window_opened"), int(n >= 22))
		check_eq(seen.count("window_closed"), int(n >= 22))


func test_early_press_locks_out_but_leaves_steering_and_the_next_jump():
	add_floor()
	var mover := add_driven("DoubleJumpCharacter")
	var seen := watch(mover)
	for wait in [10, 15, 5]:
		tap(mover)
		drive(mover, wait)
	mover.move_input = Vector2.RIGHT
	drive(mover, 20)
	check_near(mover.position.x, 1.5 * 20 * TICK, 0.001)
	drive_to_landing(mover)
	check_eq(seen.names(), ["jumped", "double_jump_missed", "landed"])
	tap(mover)
	drive(mover, 24)
	tap(mover)
	check_near(drive_to_landing(mover), 3.487, 0.003)


func test_each_air_jump_has_a_window_of_its_own():
	add_floor()
	var settings := {"air_jumps": 2, "double_jump_mode": DoubleJumpCharacter.DOUBLE_JUMP_SET}
	var mover := add_driven("DoubleJumpCharacter", Vector3.ZERO, settings)
	var seen := watch(mover)
	for _each in 4:
		tap(mover)
		drive(mover, 24)
	check_eq(seen.count("double_jumped"), 2)
	check_eq(seen.count("window_opened"), 2)
	check_near(mover.velocity.y, 5.6 - 9.81 * 0.8, 0.001)


func test_untimed_air_jump_cancels_a_fall_but_yields_to_a_landing():
	add_floor()
	var high := add_driven("DoubleJumpCharacter", Vector3(0, 20, 0), {"timed_window": false})
	drive(high, 60)
	tap(high)
	drive(high, 1)
	check_near(high.velocity.y, 5.6 - 9.81 * TICK, 0.001)
	var low := add_driven("DoubleJumpCharacter", Vector3.ZERO, {"timed_window": false})
	var seen := watch(low)
	tap(low)
	drive(low, 57)
	tap(low)
	drive(low, 10)
	check_eq(seen.names(), ["jumped", "landed", "jumped"])


func test_release_cuts_the_rise_once_and_keeps_the_minimum():
	add_floor()
	for held_and_apex in [[12, 1.1], [0, 0.3], [40, 1.633]]:
		var mover := add_driven("VariableJumpBody")
		var seen := watch(mover)
		mover.jump_input = true
		var apex := 0.0
		for n in 60:
			mover.jump_input = n < held_and_apex[0]
			drive(mover, 1)
			apex = maxf(apex, mover.position.y)
		check_near(apex, held_and_apex[1], 0.003)
		check_eq(seen.count("jump_cut"), int(held_and_apex[0] < 28))


func test_release_does_not_cut_a_launch():
	add_floor()
	var mover := add_driven("VariableJumpBody")
	mover.jump_input = true
	drive(mover, 3)
	var seen := watch(mover)
	var start := mover.position.y
	mover.launch(Vector3(3, 12, 0))
	mover.jump_input = false
	drive(mover, 30)
	check_near(mover.position.x, 1.5, 0.001, "the horizontal part lasts")
	check_near(drive_to_landing(mover) - start, 12.0 * 12.0 / 30.0, 0.003)
	check_eq(seen.names(), ["landed"])
	drive(mover, 1)
	check_eq(mover.velocity, Vector3.ZERO)


func test_control_lock_pauses_steering_and_braking():
	add_floor()
	for kind in MOVERS:
		var mover := add_driven(kind)
		mover.move_input = Vector2.LEFT
		mover.launch(Vector3(6, 0, 0), 0.5)
		drive(mover, 30)
		check_near(mover.position.x, 3.0, 0.002, kind)
		drive(mover, 1)
		check_near(mover.velocity.x, -mover.walk_speed, 0.001, kind)


func test_write_to_velocity_is_honoured():
	add_floor()
	for kind in MOVERS:
		var mover := add_driven(kind)
		mover.velocity = Vector3(2, 8, 0)
		drive(mover, 6)
		check_near(feet(mover), Vector3(0.2, 0.8 - ARCS[kind][1] * 0.005, 0), 0.003, kind)


func test_holding_jumps_once_unless_asked_to_rejump():
	add_floor()
	for kind in MOVERS:
		for rejump in [false, true]:
			var mover := add_driven(kind, Vector3.ZERO, {"hold_to_rejump": rejump})
			var seen := watch(mover)
			mover.jump_input = true
			drive(mover, int(2.5 * 2.0 * ARCS[kind][0] / ARCS[kind][1] / TICK))
			check_eq(seen.count("jumped"), 3 if rejump else 1, kind)


func test_coyote_time_is_0_12_s_and_never_follows_a_jump():
	add_span(Vector3(-5, -1, -5), Vector3(0, 0, 5))
	for kind in MOVERS:
		for late in [6, 12]:
			var mover := add_driven(kind, Vector3(-1, 0, 0), {"walk_speed": 5.0})
			var seen := watch(mover)
			mover.move_input = Vector2.RIGHT
			while mover.is_grounded():
				drive(mover, 1)
			drive(mover, late)
			for _each in 2:
				tap(mover)
				drive(mover, 1)
			check_eq(seen.count("jumped"), int(late == 6), about(mover, late))


func test_press_0_1_s_before_landing_is_buffered():
	add_floor()
	for kind in MOVERS:
		var landing := ceili(sqrt(2.0 * 3.0 / ARCS[kind][1]) / TICK)
		for early in [6, 12]:
			var mover := add_driven(kind, Vector3(0, 3, 0))
			var seen := watch(mover)
			drive(mover, landing - 1 - early)
			tap(mover)
			drive(mover, early + 1)
			check_eq(
				seen.names().slice(0, 2), ["landed", "jumped"] if early == 6 else ["landed"], kind
			)
			if kind == "VariableJumpBody" and early == 6:
				check_near(drive_to_landing(mover), 0.3, 0.003, "a released press is a tap")


func test_ceiling_ends_the_rise_at_once():
	add_floor()
	for kind in MOVERS:
		var head := 1.0 if kind == "ArcJumpMover" else 1.8
		var ceiling := add_box(Vector3(10, 1, 10), Vector3(0, head + 1.0, 0))
		var mover := add_driven(kind)
		var seen := watch(mover, ["jumped", "hit_ceiling", "landed"])
		mover.jump_input = true
		while seen.count("hit_ceiling") == 0 and seen.count("landed") == 0:
			drive(mover, 1)
		var top := feet(mover).y
		check_near(top, 0.5, 0.005, kind)
		check(kind == "ArcJumpMover" or mover.is_on_ceiling(), kind)
		drive(mover, 1)
		check(feet(mover).y < top and mover.velocity.y < 0.0, kind)
		drive_to_landing(mover)
		check_eq(seen.names(), ["jumped", "hit_ceiling", "landed"], kind)
		ceiling.free()


func test_long_fall_holds_the_terminal_speed():
	add_floor()
	var mover := add_driven("VariableJumpBody", Vector3(0, 200, 0))
	var seen := watch(mover)
	drive(mover, 299)
	check_near(mover.velocity.y, -20.0, 1e-4)
	check_near(mover.position.y, 200.0 - (20.0 * 5.0 - 20.0 * 20.0 / 30.0), 0.002)
	drive_to_landing(mover)
	check_eq(seen.args("landed"), [[20.0]])


func test_teleport_clears_velocity_and_timers():
	add_floor()
	for kind in MOVERS:
		var mover := add_driven(kind)
		var seen := watch(mover)
		mover.launch(Vector3(5, 5, 0), 3.0)
		drive(mover, 3)
		tap(mover)
		mover.teleport(Vector3(10, sole(mover), 0))
		check_eq(mover.velocity, Vector3.ZERO)
		mover.move_input = Vector2.DOWN
		drive(mover, 6)
		check_near(feet(mover), Vector3(10, 0, mover.walk_speed * 0.1), 0.003, kind)
		check_eq(seen.names(), [], kind)
