extends "res://tests/movement/mover_case.gd"
## A capsule that comes down on a flight of stairs.

const RISERS := 20
const TREAD := 0.3
const RISER := 0.2
## Take-offs this far apart meet the edges at every angle.
const SPACING := 0.025


func test_a_jump_up_the_stairs_loses_no_speed():
	await in_every_build(_jumps_up_the_stairs)


func _jumps_up_the_stairs():
	await _add_flight()
	for n in 12:
		var mover := _running_jumper(-1.0 - n * SPACING)
		var seen := watch(mover)
		var start := mover.position
		var count := 0
		while count < 120 and not seen.args("landed"):
			drive(mover, 1)
			count += 1
		var what := about(mover, mover.position)
		check_near(mover.position.x - start.x, 5.0 * count * TICK, 0.02, what)
		check_near(mover.velocity.x, 5.0, 0.01, what)
		check_near(mover.position.y, snappedf(mover.position.y, RISER), 0.005, what)
		check(mover.is_on_floor() and mover.get_slide_collision_count() > 0, what)

		# What is left of the height was flown, and so gives the speed of the landing.
		var flown := mover.position.y - start.y
		for arguments in seen.args("stepped"):
			flown -= arguments[0]
		var speed := sqrt(maxf(7.0 * 7.0 - 2.0 * 15.0 * flown, 0.0))
		check_near(seen.args("landed")[0][0], speed, 0.25, what)


func test_an_edge_that_is_met_on_the_way_up_takes_no_speed():
	await _add_flight(0.25, 0.25)
	for n in 12:
		var mover := add_driven(BODIES[1], Vector3(-4, 0, 0), {"acceleration_time": 0.4})
		mover.move_input = Vector2.RIGHT
		for _each in 100:
			mover.jump_input = mover.position.x > -1.0 + n * 0.06
			drive(mover, 1)
			if mover.jump_input and not check_near(mover.velocity.x, 5.0, 0.01, str(n)):
				break


func test_a_lone_ledge_over_the_jump_is_not_reached():
	await in_every_build(_jumps_at_a_ledge)


func _jumps_at_a_ledge():
	add_ground()
	var height := parabola(BODIES[1], 7.0 / 15.0) + 0.2
	add_span(Vector3(0, 0, -5), Vector3(6, height, 5))
	await ticks()
	for n in 12:
		var mover := _running_jumper(-2.0 - n * 0.1)
		drive_to_landing(mover)
		check_near(mover.position.y, 0.0, 0.005, about(mover, n))


func test_it_does_not_land_on_a_collision_exception():
	add_floor()
	var ghost := add_span(Vector3(-20, 0, -5), Vector3(20, 0.1, 5))
	var mover := add_mover(BODIES[1], Vector3(0, 0.5, 0), {"auto_step": false})
	mover.add_collision_exception_with(ghost)
	mover.move_input = Vector2.RIGHT
	drive_to_landing(mover)
	check_near(mover.position.y, 0.0, 0.005)


func test_stairs_leave_the_scale_and_the_turn_alone():
	await _add_flight()
	var settings := {"turn_to_movement": false, "rotation": Vector3(0, 0.7, 0)}
	var mover := add_driven(BODIES[1], Vector3(-1, 0, 0), settings)
	var before := mover.basis
	mover.steer(Vector3.RIGHT)
	drive(mover, 60)
	check(mover.position.y > 2.0, str(mover.position))
	check_eq(mover.basis, before)


func _add_flight(riser := RISER, tread := TREAD):
	add_ground()
	add_stairs(RISERS, riser, tread, 7.0)
	await ticks()


func _running_jumper(x: float) -> Node3D:
	var mover := add_driven(BODIES[1], Vector3(x, 0, 0))
	mover.move_input = Vector2.RIGHT
	mover.jump_input = true
	return mover
