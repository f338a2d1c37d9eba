extends "res://tests/route/event_case.gd"
## What the finder sets off with no hint, and the doubts that keep a claim from passing.


func test_a_key_behind_a_door_is_fetched_after_that_doors_key():
	lane(-5, 12)
	exit_at(11.5)
	door("Outer", 3.0)
	door("Inner", 8.0)
	switch("InnerKey", Vector3(5, 0, 0.7), {body = ^"../Inner"})
	switch("OuterKey", Vector3(-4, 0, 0.7), {body = ^"../Outer"})
	coins(1.0, 3)
	var goal := await check_found()
	check_eq(goal.events.map(func(event): return event.node), ["OuterKey", "InnerKey"])
	check_near(goal.events[0].place, Vector3(-4, 0, 0.7), 1.0)
	check_report(", by OuterKey, then InnerKey.")
	var lines: PackedStringArray = report.lines
	await check_found({threads = 1})
	check_eq(report.lines, lines)


func test_a_via_may_be_behind_a_door():
	lane(-5, 9)
	exit_at(-2.0)
	put(Marker3D.new(), "Shrine", Vector3(8, 0, 0))
	door("Door", 3.0)
	switch("Key", Vector3(-4, 0, 0.7), {body = ^"../Door"})
	check_eq((await check_found({via = ["Shrine"]})).events.size(), 1)


func test_a_timed_door_is_passed_only_if_there_is_time():
	lane(-1, 14)
	exit_at(13.5)
	door("Door", 11.0)
	# The door is 9 m on, which takes 1.8 s.
	var plate := switch("Plate", Vector3(2, 0, 0.7), {body = ^"../Door", duration = 2.4})
	await check_found()
	plate.duration = 1.2
	await check_not_found()
	check_report("The way is shut by Door.")


func test_a_key_that_opens_a_door_for_good_leaves_no_trap():
	put(LightfootAbility.new(), "Use", Vector3.ZERO, {}, player)
	lane(-3, 6)
	exit_at(5.5)
	door("Door", 3.0)
	switch("Key", Vector3(-2, 0, 0.7), {body = ^"../Door"})
	await check_found({traps = true})
	check_report("Traps: none")


func test_a_plate_that_has_to_be_stood_on_is_a_skip():
	lane(-3, 6)
	exit_at(5.5)
	door("Door", 3.0)
	pad("Plate", Vector3(-2, 0, 0), "plate.gd", {})
	await search({expect_unreachable = true})
	check_eq(report.exit_code, 1)
	check_report("by Plate:stay")


func test_a_key_past_a_pit_that_ends_the_game_is_still_fetched():
	lane(-9, 6)
	exit_at(5.5)
	door("Door", 3.0)
	var pit := scripted(Area3D, "pitfall.gd")
	block(Vector3(-4, 0, -2), Vector3(-3, 0.3, 2), "Pit", pit, {collision_mask = 2})
	switch("Key", Vector3(-8, 0, 0), {body = ^"../Door"})
	await search({expect_unreachable = true})
	check_eq(report.exit_code, 1)


func test_a_teleporter_is_a_skip():
	gap(20.0)
	var portal: Node = pad("Portal", Vector3(2, 0, 0.7), "portal.gd", {})
	portal.destination = Vector3(25, 0, 0)
	await search({expect_unreachable = true})
	check_eq(report.exit_code, 1)
	check_report("by Portal")


func test_a_floor_that_crumbles_into_a_pit_is_a_trap():
	gap(2.0)
	block(Vector3(4, -0.3, -1), Vector3(6, 0, 1), "Boards")
	lane(4, 6, -2.8)
	await check_found({traps = true})
	switch("Rot", Vector3(5, 0, 0), {body = ^"../Boards", delay = 0.5})
	await search()
	check_eq([report.goals[0].found, report.exit_code], [true, 1])
	check_near(report.traps[0], Vector3(5, -2.8, 0), 1.0)


func test_a_door_that_slams_before_the_exit_is_a_trap_and_is_outwitted():
	lane(-1, 14)
	exit_at(13.5)
	door("Door", 11.0).get_node(^"Shape").disabled = true
	switch("Wire", Vector3(3, 0, 0), {body = ^"../Door", opens = false})
	await search({traps = true})
	check_eq([report.goals[0].found, report.traps.is_empty()], [true, false])


func test_coins_before_a_chasm_leave_no_doubt():
	gap(RANGE + 3.0)
	coins(0.5, 7)
	await search({expect_unreachable = true})
	check_eq([report.exit_code, report.doubts], [0, []])
	check_report("m too wide")


func test_a_crate_that_can_be_pushed_is_a_doubt_until_it_is_ignored():
	gap(0.0, JUMP_HEIGHT + 0.8)
	player.push_force = 100.0
	var crate: Node = block(
		Vector3(0.8, 0, -0.3), Vector3(1.4, 0.4, 0.3), "Crate", RigidBody3D.new()
	)
	await search({expect_unreachable = true})
	check_eq([report.exit_code, report.doubts.map(func(doubt): return doubt.node)], [2, ["Crate"]])
	check_report("--ignore=Crate")
	await search({ignore = ["Crate"]})
	check_eq(report.exit_code, 0)
	crate.add_to_group(&"lightfoot_ignored", true)
	await search({ignore = []})
	check_eq(report.exit_code, 0)
	await search({ignore = ["Crete"]})
	check_report('no node at "Crete"')


func test_a_guard_who_sways_in_the_only_doorway_is_a_doubt():
	lane(-1, 8)
	exit_at(7.5)
	var settings := {travel = Vector3.RIGHT * 0.1}
	var body := scripted(CharacterBody3D, "shuttle.gd")
	block(Vector3(4, 0, -6), Vector3(4.5, 6, 6), "Guard", body, settings)
	put(GuardVision.new(), "Eyes", Vector3.ZERO, {}, body)
	await search({expect_unreachable = true})
	check_eq(report.exit_code, 2)
	check_report("could be lured off")
