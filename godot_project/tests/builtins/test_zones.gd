extends "res://tests/builtins/builtin_case.gd"

const LevelCheck := preload("res://addons/lightfoot/level_check/level_check.gd")


func add_sheet(settings := {}) -> LightfootZone:
	return add_zone(Vector3(5, -50, -5), Vector3(5.05, 50, 5), settings)


func test_a_thin_spring_acts_once_at_50_m_a_second():
	var zone := add_sheet({"launch_velocity": Vector3(-8, 0, 0)})
	await ticks(2)
	for kind in MOVERS:
		for hz in [20, 30, 60, 240]:
			var mover := add_driven(kind, Vector3.UP * 30.0)
			var signals := watch(zone, ["mover_entered", "mover_exited"])
			mover.launch(Vector3.RIGHT * 50.0)
			drive(mover, hz / 2, 1.0 / hz)
			check_near(mover.velocity.x, -8.0, 0.001, about(mover, hz))
			check(feet(mover).x < 3.0, about(mover, hz))
			check_eq(signals.names(), ["mover_entered", "mover_exited"], about(mover, hz))
			check_eq(signals.args("mover_entered"), [[mover]])


func test_the_inspector_shows_gravity_scale():
	var properties := add_sheet().get_property_list()
	var scale_info: Dictionary = properties.filter(func(it): return it.name == "gravity_scale")[0]
	check_eq(scale_info.usage & PROPERTY_USAGE_DEFAULT, PROPERTY_USAGE_DEFAULT)


func test_no_speed_skips_a_thin_zone():
	var zone := add_sheet({"lethal": true})
	await ticks(2)
	for kind in MOVERS:
		for speed in [50.0, 170.0, 2000.0]:
			var mover := add_driven(kind)
			var signals := watch(zone, ["mover_entered", "mover_exited"])
			mover.launch(Vector3.RIGHT * speed)
			drive(mover, 10, 1.0 / 30.0)
			check_eq(signals.names(), ["mover_entered", "mover_exited"], about(mover, speed))


func test_a_spring_in_the_floor_throws_along_its_own_axes_and_again_at_each_landing():
	add_ground()
	var zone := add_zone(Vector3(-1, -0.05, -1), Vector3(1, 0, 1))
	zone.rotation_degrees.x = 180.0
	zone.launch_velocity = Vector3.DOWN * 9.0
	await ticks(2)
	var mover := add_driven("VariableJumpBody")
	for _each in 2:
		check_near(drive_to_landing(mover), 9.0 * 9.0 / 30.0, 0.03)


func test_a_mover_that_is_restored_inside_a_spring_is_not_thrown_again():
	add_zone(Vector3(-1, 0, -1), Vector3(1, 9, 1), {"launch_velocity": Vector3.UP * 9.0})
	await ticks(2)
	var mover := add_driven("VariableJumpBody")
	drive(mover, 5)
	var twin := add_driven("VariableJumpBody", Vector3.RIGHT * 9.0)
	twin.restore_snapshot(mover.capture_snapshot())
	drive(twin, 6)
	check_near(twin.velocity.y, 9.0 - 15.0 * 0.2, 0.001)


func test_a_spring_throws_a_mover_that_has_a_scripted_ability():
	add_zone(Vector3(-1, 0, -1), Vector3(1, 9, 1), {"launch_velocity": Vector3.UP * 9.0})
	await ticks(2)
	var script := GDScript.new()
	script.source_code = "extends LightfootAbility\nfunc _step(_motion):\n\tpass"
	script.reload()
	var mover := add_mover("VariableJumpBody", Vector3.ZERO, {"auto_step": false})
	mover.add_child(script.new())
	drive(mover, 12)
	check_near(mover.velocity.y, 9.0 - 15.0 * 0.2, 0.001)


func test_scales_multiply_and_drift_never_becomes_velocity():
	for _each in 2:
		var settings := {"gravity_scale": 0.5, "speed_scale": 0.5, "drift": Vector3.BACK}
		add_zone(Vector3.ONE * -30.0, Vector3.ONE * 30.0, settings)
	await ticks(2)
	for kind in MOVERS:
		var mover := add_mover(kind, Vector3.ZERO, {"auto_step": false, "walk_speed": 4.0})
		mover.move_input = Vector2.RIGHT
		drive(mover, 60)
		check_near(feet(mover), Vector3(1, -ARCS[kind][1] / 8.0, 2), 0.001, about(mover))
		check_eq(mover.velocity.z, 0.0)


func test_a_landing_in_a_rising_wind_has_the_speed_at_which_the_ground_is_met():
	add_ground()
	add_zone(Vector3.ONE * -30.0, Vector3.ONE * 30.0, {"drift": Vector3.UP * 4.0})
	await ticks(2)
	for kind in BODIES:
		var mover := add_driven(kind, Vector3.UP * 3.0)
		var speeds := []
		mover.landed.connect(speeds.append)
		drive_until(mover, func(): return speeds)
		# As if it had been thrown up at the wind's speed.
		check_near(speeds[0], sqrt(16.0 + 6.0 * ARCS[kind][1]), 0.15, about(mover))


func test_a_mask_leaves_out_bodies_and_other_areas_are_not_zones():
	var zone := add_zone(Vector3.ONE * -9.0, Vector3.ONE * 9.0, {"gravity_scale": 0.0})
	zone.collision_mask = 2
	var area := Area3D.new()
	area.add_child(zone.get_child(0).duplicate())
	add_child(area)
	await ticks(2)
	for layer in [2, 4]:
		var mover := add_driven("VariableJumpBody", Vector3.ZERO, {"collision_layer": layer})
		drive(mover, 30)
		check_eq(feet(mover).y > -0.001, layer == 2)


func test_a_teleport_across_a_zone_does_not_touch_it_and_one_out_of_it_leaves_it():
	var zone := add_sheet()
	await ticks(2)
	var signals := watch(zone, ["mover_entered", "mover_exited"])
	var mover := add_driven("VariableJumpBody")
	for stop in [[10, 0], [5, 1], [0, 2]]:
		mover.teleport(Vector3.RIGHT * stop[0])
		drive(mover, 2)
		check_eq(signals.names().size(), stop[1])


func test_a_handler_may_free_the_zone_or_the_mover():
	for frees_mover in [false, true]:
		var zone := add_sheet()
		await ticks(2)
		var mover := add_mover("VariableJumpBody")
		var doomed: Node = mover if frees_mover else zone
		zone.mover_entered.connect(
			func(_mover): doomed.call("free" if frees_mover else "queue_free")
		)
		mover.launch(Vector3.RIGHT * 200.0)
		await ticks(5)
		check(not is_instance_valid(doomed))
		clear()


func test_an_ability_is_told_the_zones_that_the_mover_is_in():
	var zone := add_sheet()
	await ticks(2)
	var script := GDScript.new()
	script.source_code = "extends LightfootAbility\nvar seen\nfunc _step(m):\n\tseen = m.get_zones()"
	script.reload()
	var mover := add_driven("ArcJumpMover", Vector3.RIGHT * 5.0)
	mover.add_child(script.new())
	drive(mover, 1)
	check_eq(mover.get_child(-1).seen, [zone])


func test_a_route_through_a_lethal_zone_fails_the_level_check():
	add_ground()
	var zone := add_sheet()
	await ticks(2)
	var mover := add_mover("VariableJumpBody")
	var recorder := LightfootRecorder.new()
	recorder.mover = mover
	add_child(recorder)
	await ticks(2)
	recorder.record()
	mover.move_input = Vector2.RIGHT
	await ticks(80)
	recorder.stop()
	var checker := LevelCheck.new()
	add_child(checker)
	check((await checker.run(mover, recorder.replay)).passed())

	zone.lethal = true
	var report = await checker.run(mover, recorder.replay)
	check_eq(report.exit_code(), 1)
	check_near(report.lethal_tick, 4.6 / 5.0 * 60.0, 1.0)
	check_near(report.lethal_at.x, 4.6, 0.1)
	check(report.lines()[0].contains("lethal zone %s" % zone.get_path()), report.lines()[0])

	zone.lethal = false
	zone.mover_entered.connect(func(_mover): zone.set_deferred("lethal", true))
	check(not (await checker.run(mover, recorder.replay)).passed(), "it turned lethal later")


func test_no_number_of_other_areas_hides_a_zone():
	var seen := []
	for half in 2:
		seen.append(watch(add_sheet(), ["mover_entered"]))
		for index in 200:
			var pickup := Area3D.new()
			pickup.collision_mask = 0
			pickup.position = Vector3(4.8 + index * 0.002, 0.5, 0)
			pickup.add_child(CollisionShape3D.new())
			pickup.get_child(0).shape = BoxShape3D.new()
			add_child(pickup)
	add_ground()
	await ticks(2)
	drive(add_driven(MOVERS[1], Vector3.RIGHT * 4.0, {"move_input": Vector2.RIGHT}), 20)
	check_eq(seen.map(func(it): return it.count("mover_entered")), [1, 1])


func test_each_of_many_overlapping_springs_acts_once():
	var mover := add_driven(MOVERS[1], Vector3.UP * 50.0)
	for index in 12:
		add_zone(Vector3(-9, 0, -9), Vector3(9, 99, 9), {"launch_velocity": Vector3.UP * 3.0})
		await ticks(2)
		drive(mover, 1)
		check(mover.velocity.y > 2.5, "spring %d" % index)
		drive(mover, 20)
		check(mover.velocity.y < 0.0, "it acts no more")


func test_a_mover_that_is_freed_or_removed_exits_and_one_that_is_reparented_does_not():
	var holder := Node3D.new()
	add_child(holder)
	var zone := add_zone(Vector3(-9, -9, -9), Vector3(9, 9, 9))
	var inside := []
	zone.mover_entered.connect(func(mover): inside.append(mover.name))
	zone.mover_exited.connect(func(mover): inside.erase(mover.name))
	await ticks(2)
	for kind in MOVERS:
		for how in ["free", "queue_free", "remove", "reparent"]:
			var mover := add_driven(kind)
			check_eq(inside.size(), 1)
			match how:
				"remove":
					remove_child(mover)
				"reparent":
					mover.reparent(holder)
				_:
					mover.call(how)
			await ticks(2)
			check_eq(inside.size(), int(how == "reparent"), "%s: %s" % [kind, how])
			if how in ["remove", "reparent"]:
				mover.free()
				await ticks()
			check(inside.is_empty() and not is_instance_valid(mover), how)
