extends "res://tests/route/route_case.gd"
## Routes that need an ability, a zone, or something that moves.


func test_a_ledge_above_the_jump_takes_the_ledge_grab():
	put(LightfootLedgeGrab.new(), "Grab", Vector3.ZERO, {}, player)
	gap(0.0, 0.9 * (JUMP_HEIGHT + 1.8 + 0.3))
	await check_found()
	await check_not_found({without = ["Grab"]})
	level.get_node(^"Lane2").position.y += 0.2 * (JUMP_HEIGHT + 1.8 + 0.3)
	await check_not_found({without = []})


func test_a_skip_by_the_dash_is_caught():
	put(LightfootDash.new(), "Dash", Vector3.ZERO, {}, player)
	gap(RANGE + 2.5)
	await search({expect_unreachable = true})
	check_eq(report.exit_code, 1)
	await search({without = ["Dash"]})
	check_eq(report.exit_code, 0)


func test_a_scripted_glide_crosses_a_long_gap():
	var glide := LightfootAbility.new()
	glide.set_script(load("res://examples/glide.gd"))
	put(glide, "Glide", Vector3.ZERO, {}, player)
	gap(9.0, -1.5)
	await check_found()
	await check_not_found({without = ["Glide"]})


func test_a_shaft_is_climbed_by_wall_jumps():
	put(LightfootWallJump.new(), "WallJump", Vector3.ZERO, {}, player)
	lane(-1, 1)
	lane(-2, -1, 7.0)
	lane(1, 5, 5.0)
	exit_at(4, 5.0)
	await check_found()
	await check_not_found({without = ["WallJump"]})


func test_a_wall_that_ends_below_the_waist_at_the_peak_is_jumped_from_lower_down():
	put(LightfootWallJump.new(), "WallJump", Vector3.ZERO, {}, player)
	lane(-1.25, 1.25)
	lane(-3.25, -1.25, 4.0)
	lane(1.25, 3.25, 4.0)
	exit_at(2.25, 4.0)
	await check_found()


func test_a_ladder():
	put(LightfootClimb.new(), "Climb", Vector3.ZERO, {}, player)
	gap(0.0, 5.0)
	var ladder: Node3D = block(
		Vector3(3.5, 0, -0.3), Vector3(4.1, 5, 0.3), "Ladder", LightfootZone.new()
	)
	ladder.climbable = true
	ladder.rotation.y = -PI / 2
	check_eq(await count_in_replay(await check_found(), "jumped"), 0)


func test_a_spring():
	gap(0.5, 5.0)
	var settings := {launch_velocity = Vector3.UP * 14.0}
	block(Vector3(2, 0, -0.5), Vector3(3, 0.2, 0.5), "Spring", LightfootZone.new(), settings)
	await check_found()


func test_three_springs_in_a_row():
	gap(18.0)
	for x in [7.0, 12.0, 17.0]:
		var settings := {launch_velocity = Vector3.UP * 10.0}
		block(Vector3(x, 0, -1), Vector3(x + 1.5, 0.3, 1), "Spring", LightfootZone.new(), settings)
	await check_found()


func test_a_hazard_is_passed_while_it_does_not_monitor():
	gap(0.0)
	var laser: Node = block(
		Vector3(4, 0, -9), Vector3(4.2, 9, 9), "Laser", scripted(Area3D, "laser.gd")
	)
	laser.add_to_group(&"lasers", true)
	var goal := await check_found({avoid_groups = ["lasers"]})
	check(goal.get("seconds", 0.0) > 3.0, "it waits")


func test_a_pool_is_swum():
	put(LightfootSwim.new(), "Swim", Vector3.ZERO, {}, player)
	gap(9.0)
	lane(4, 13, -3.0)
	block(Vector3(4, -3, -1), Vector3(13, -0.2, 1), "Pool", LightfootZone.new(), {water = true})
	await check_found()
	await check_not_found({without = ["Swim"]})


func test_a_lethal_strip_and_the_games_own_hazard_are_jumped():
	gap(0.0)
	block(Vector3(1.5, 0, -2), Vector3(3, 0.3, 2), "Lava", LightfootZone.new(), {lethal = true})
	var settings := {collision_layer = 0}
	var spikes: Node = block(
		Vector3(5, 0, -2), Vector3(6, 0.3, 2), "Spikes", Area3D.new(), settings
	)
	spikes.add_to_group(&"hazards", true)
	await check_not_found({without = ["jump"]})
	var goal := await check_found({without = [], avoid_groups = ["hazards"]})
	for point in goal.replay.get_checkpoints():
		check(point.y > 0.25 or not (absf(point.x - 2.25) < 0.75 or absf(point.x - 5.5) < 0.5))


func test_spikes_overhead_take_a_short_hop():
	gap(1.8)
	block(Vector3(0, 2.7, -4), Vector3(9, 3, 4), "Spikes", LightfootZone.new(), {lethal = true})
	await check_found()


func test_a_ferry_is_waited_for_and_ridden():
	gap(14.0)
	var settings := {travel = Vector3.LEFT * 12.0}
	block(Vector3(16, -1, -1), Vector3(18, 0, 1), "Ferry", _shuttle(), settings)
	var goal := await check_found({patience = 10.0})
	# It is at the dock from 3.5 s, and back from 7.5 s.
	check(goal.seconds > 6.5 and goal.seconds < 9.0, "%s s" % goal.seconds)


func test_a_ferry_that_is_all_rim_is_sailed_with():
	gap(12.0)
	var settings := {travel = Vector3.RIGHT * 11.6}
	block(Vector3(4, -1, -0.2), Vector3(4.4, 0, 0.2), "Ferry", _shuttle(), settings)
	await check_found({patience = 10.0})


func test_a_lift_with_no_jump():
	lane(-1, 4)
	lane(6, 9, 6.0)
	exit_at(8.5, 6.0)
	block(Vector3(4, 5.5, -1), Vector3(6, 6, 1), "Lift", _shuttle(), {travel = Vector3.DOWN * 6.0})
	await check_found({patience = 10.0, without = ["jump"]})


func test_a_lever_opens_a_door():
	put(LightfootAbility.new(), "Use", Vector3.ZERO, {}, player)
	gap(0.0)
	lane(-5, -1)
	block(Vector3(3, 0, -5), Vector3(3.5, 9, 5), "Door")
	block(Vector3(-4.5, 0, -0.5), Vector3(-3.5, 1, 0.5), "Lever", scripted(Area3D, "lever.gd"))
	await check_found()
	check_report("by Lever:Use")
	check_eq((await check_found({via = ["Lever:Use"]})).events, [])
	await check_not_found({via = [], without = ["Use"]})


func test_a_trigger_that_breaks_the_route_is_avoided_the_next_time():
	gap(0.0)
	block(Vector3(4, 0, -2), Vector3(5, 0.3, 2), "Trapdoor", scripted(Area3D, "trapdoor.gd"))
	check_eq(await count_in_replay(await check_found(), "jumped"), 1)
	await search({without = ["jump"]})
	check_eq(report.exit_code, 2)
	check_report("just after it entered Trapdoor")


func test_a_level_that_never_repeats_gives_no_route_and_is_named():
	gap(14.0)
	var settings := {travel = Vector3.RIGHT * 12.0, is_random = true}
	block(Vector3(4, -1, -1), Vector3(6, 0, 1), "Ferry", _shuttle(), settings)
	var goal := await search({patience = 10.0})
	check_eq([goal.found, report.exit_code], [false, 2])
	check_report("Ferry is not the same in each load")


func _shuttle() -> Node:
	return scripted(AnimatableBody3D, "shuttle.gd")
