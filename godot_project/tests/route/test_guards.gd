extends "res://tests/route/route_case.gd"
## Routes that leave every guard calm. The guard stands beside a corridor, and looks across it.

const KIT := "res://addons/lightfoot/kit/"
const POST := Vector3(5, 0.9, 4)


func before_each():
	super()
	gap(1.0)
	lane(4, 5)
	block(Vector3(-1, 2, -1), Vector3(10, 3, 1), "Ceiling")


func test_a_corridor_that_is_always_watched_is_found_but_not_unseen():
	put(GuardVision.new(), "Sentry", POST, {view_distance = 9.0, view_angle = 70.0})
	check_eq((await check_found()).peak_awareness, 1.0)
	check_report("Peak awareness: 100%, of Sentry.")
	await check_not_found({unseen = true})


func test_a_guard_who_turns_away_is_waited_for():
	var settings := {view_distance = 9.0, view_angle = 70.0}
	put(scripted(GuardVision, "sentry.gd"), "Sentry", POST, settings)
	var goal := await check_found({unseen = true, patience = 10.0})
	check(goal.seconds > 6.0 and goal.seconds < 9.0, "%s s" % goal.seconds)
	check(goal.peak_awareness <= 0.3)
	check_report("Exit: reached unseen in")


func test_a_guard_who_stops_the_player_is_avoided_without_being_asked():
	var settings := {view_distance = 9.0, view_angle = 70.0, time_to_spot_player = 0.3}
	put(scripted(GuardVision, "catcher.gd"), "Catcher", POST, settings)
	check((await check_found({patience = 10.0})).get("seconds", 0.0) > 6.0, "it waits")
	level.get_node(^"Catcher").turns_away = false
	await search({patience = 3.0})
	check_eq(report.exit_code, 2)
	check_report("after Catcher had noticed the player")


func test_tall_grass_is_crawled_through():
	put(GuardVision.new(), "Sentry", POST, {view_distance = 9.0, view_angle = 70.0})
	var settings := {crouch_only = true}
	block(Vector3(0.5, 0, -2), Vector3(9.5, 1, 2), "Grass", LightfootCover.new(), settings)
	await check_not_found({unseen = true})
	await check_found({with = ["crouch"]})


func test_footsteps_are_kept_out_of_earshot():
	# It is 2.6 m from the far rim. Footsteps carry 4 m at a walk, and 2 m at a crouch.
	put(GuardVision.new(), "Listener", Vector3(5, 0, 1.6), {view_distance = 0.0})
	put(LightfootTarget.new(), "Target", Vector3.ZERO, {footstep_noise = 4.0}, player)
	var walked := await check_found({without = ["jump"]})
	var sneaked := await check_found({unseen = true, with = ["crouch"]})
	check(sneaked.seconds > walked.seconds + 0.5)
	level.get_node(^"Listener").hearing_scale = 3.0
	level.get_node(^"Listener").position.x = 8.0
	await check_not_found()


func test_a_key_beside_a_listener_is_tried_without_a_sound():
	player.collision_layer = 2
	put(LightfootTarget.new(), "Target", Vector3.ZERO, {footstep_noise = 4.0}, player)
	put(GuardVision.new(), "Listener", Vector3(2, 0, 3.2), {view_distance = 0.0})
	block(Vector3(7, -3, -6), Vector3(7.3, 9, 6), "Door")
	var settings := {body = ^"../Door", collision_mask = 2}
	block(Vector3(1, 0, -1), Vector3(3, 1, 1), "Key", scripted(Area3D, "switch.gd"), settings)
	await check_found({unseen = true, with = ["crouch"]})


func test_with_no_guard_looking_it_warns():
	await check_found({unseen = true})
	check_report("Warning: no guard is looking for the player")


func test_a_guard_at_the_only_way_is_taken_down_or_lured_as_the_options_allow():
	level.free()
	level = Node3D.new()
	put(load(KIT + "player.tscn").instantiate(), "Player", Vector3(-0.5, 0.02, 0))
	block(Vector3(-1, -1, -0.6), Vector3(9, 0, 0.6), "Floor")
	block(Vector3(-1, 2, -9), Vector3(9, 9, 9), "Roof")
	var settings := {rotation = Vector3.DOWN * PI / 2.0}
	put(load(KIT + "guard.tscn").instantiate(), "Guard", Vector3(3, 0.02, 0), settings)
	exit_at(8.0)
	var moves := ["jump", "Dash", "LedgeGrab", "WallJump"]
	await check_found({unseen = true, without = moves})
	check_report("by Guard/Knockout/Takedown:Use")
	await check_not_found({without = moves + ["takedown"]})
	block(Vector3(-4, -1, 0.6), Vector3(9, 0, 9), "Yard")
	await check_found({unseen = false, unspotted = true})
	check_report("reached unspotted")
	check_report("by Throw ")
