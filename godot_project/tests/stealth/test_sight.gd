extends "res://tests/stealth/guard_case.gd"


func test_a_guard_inside_its_own_body_spots_once_on_tick_30():
	add_floor()
	add_box(Vector3(6, 3, 0.2), Vector3(0, 1.5, -4))
	var guard := add_guard({"position": Vector3.UP * 1.6}, add_body(Vector3.ZERO))
	var player := add_player()
	var seen := watch(guard)
	var everyone := watch(Lightfoot)
	await ticks(600)
	check_eq(seen.ticks("sight_gained"), [1])
	check_eq(seen.ticks("player_spotted"), [30])
	check_eq(seen.args("player_spotted"), [[player]])
	check_eq(everyone.args("player_spotted"), [[guard, player]])
	check_eq(guard.get_visible_targets(), [player])
	check_eq(guard.last_seen_position, AHEAD)
	check(guard.is_spotted(player))


func test_spotting_takes_half_a_second_at_any_tick_rate():
	for hz in [30, 120, 240]:
		await set_tick_rate(hz)
		var guard := add_guard()
		var player := add_point()
		var seen := watch(guard)
		await ticks(hz)
		check_eq(seen.ticks("player_spotted"), [hz / 2])
		guard.free()
		player.free()


func test_a_light_sets_the_angle_and_view_angle_is_kept():
	var light := add(SpotLight3D.new(), {"spot_angle": 45.0})
	var guard := add_guard({"spot_light": light, "view_angle": 10.0})
	var inside := add_point(bearing(44))
	var outside := add_point(bearing(46))
	await ticks()
	check_eq(guard.get_visible_targets(), [inside])
	check_eq(guard.check_sight(outside), GuardVision.SIGHT_OUTSIDE_CONE)
	check_eq(guard.view_angle, 10.0)
	light.spot_angle = 47.0
	await ticks()
	check_eq(guard.get_visible_targets(), [inside, outside])
	light.free()
	await ticks()
	check_eq(guard.get_visible_targets(), [], "view_angle is back in use")


func test_follow_light_takes_pose_and_range_from_the_light():
	var light := add(SpotLight3D.new(), {"spot_range": 12.0, "rotation": Vector3(0, PI, 0)})
	var guard := add_guard({"spot_light": light, "follow_light": true})
	add_point()
	var behind := add_point(Vector3(0, 0, 11))
	await ticks()
	check_eq(guard.get_visible_targets(), [behind])
	light.spot_range = 10.0
	await ticks()
	check_eq(guard.get_visible_targets(), [])
	light.position.z = 2
	await ticks()
	check_eq(guard.get_visible_targets(), [behind])


func test_a_short_hide_drains_the_meter_and_the_light_tracks_it():
	var own := Color(0.2, 0.9, 1.0)
	var light := add(SpotLight3D.new(), {"light_color": own})
	var guard := add_guard({"spot_light": light})
	var player := add_point()
	await ticks(18)
	check_near(guard.awareness, 0.6, 1e-6)
	check(light.light_color.is_equal_approx(own.lerp(Color.RED, 0.6)))
	player.position = FAR
	await ticks(6)
	check(light.light_color.is_equal_approx(own.lerp(Color.RED, 0.4)))
	player.position = AHEAD
	var seen := watch(guard)
	await ticks(20)
	check_eq(seen.ticks("player_spotted"), [18])
	check_eq(light.light_color, Color.RED)
	player.position = FAR
	await ticks(30)
	check_eq(seen.ticks("player_lost"), [50])
	check_eq(light.light_color, own)


func test_a_light_gets_its_colour_back_when_it_is_swapped_or_recoloured():
	var first := add(SpotLight3D.new(), {"light_color": Color.GREEN})
	var second := add(SpotLight3D.new(), {"light_color": Color.BLUE})
	var guard := add_guard({"spot_light": first})
	add_point()
	await ticks(10)
	guard.spot_light = second
	check_eq(first.light_color, Color.GREEN)
	check(second.light_color != Color.BLUE)
	second.light_color = Color.YELLOW
	await ticks(5)
	guard.free()
	check_eq(second.light_color, Color.YELLOW)


func test_no_time_to_spot_needs_somebody_in_sight():
	var guard := add_guard({"time_to_spot_player": 0.0})
	var seen := watch(guard)
	await ticks(5)
	var player := add_point(BEHIND)
	await ticks(5)
	check_eq(seen.names(), [])
	check_eq(guard.awareness, 0.0)
	player.position = AHEAD
	await ticks()
	check_eq(seen.ticks("player_spotted"), [11])


func test_areas_and_other_layers_do_not_block():
	var area := add(Area3D.new(), {"position": AHEAD / 2})
	add(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, area)
	var wall := add_wall(2)
	var guard := add_guard()
	var player := add_point()
	await ticks()
	check_eq(guard.get_visible_targets(), [player])
	check_eq(guard.get_blocker(player), null)
	guard.view_mask = 2
	await ticks()
	check_eq(guard.get_visible_targets(), [])
	check_eq(guard.check_sight(player), GuardVision.SIGHT_BLOCKED)
	check_eq(guard.get_blocker(player), wall)


func test_own_bodies_never_block_but_other_characters_do():
	var body := add_body(Vector3.ZERO)
	var guard := add_guard({"position": Vector3(0, 0.9, 1)}, body)
	var player := add_player()
	add_box(Vector3(1, 2, 0.1), Vector3(0, 1, -0.6)).reparent(body)
	add_box(Vector3(1, 2, 0.1), Vector3(0, 1, -2.4)).reparent(player)
	await ticks()
	check_eq(guard.get_visible_targets(), [player])
	var bystander := add_body(AHEAD / 2)
	await ticks()
	check_eq(guard.get_blocker(player), bystander)
	check_eq(guard.get_visible_targets(), [])


func test_a_body_without_a_node_blocks():
	var shape := BoxShape3D.new()
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, shape.get_rid(), Transform3D(Basis(), AHEAD / 2))
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	var guard := add_guard()
	var player := add_point()
	await ticks()
	check_eq(guard.check_sight(player), GuardVision.SIGHT_BLOCKED)
	check_eq(guard.get_blocker(player), null)
	PhysicsServer3D.free_rid(body)


func test_the_aim_point_is_the_centre_of_the_first_enabled_shape():
	var guard := add_guard({"view_angle": 10.0})
	var player := add_player()
	check_eq(guard.check_sight(player), GuardVision.SIGHT_OUTSIDE_CONE, "0.9 m up")
	player.get_node("Shape").disabled = true
	check(guard.can_see(player), "its origin")
	var hull := ConvexPolygonShape3D.new()
	hull.points = [Vector3(0, 2, 0), Vector3(1, 2, 0), Vector3(0, 3, 0), Vector3(0, 2, 1)]
	add(CollisionShape3D.new(), {"shape": hull}, player)
	check(not guard.can_see(player), "the middle of the hull")
	player.position -= Vector3(0.5, 2.5, 0.5)
	check(guard.can_see(player))


func test_scale_changes_neither_reach_nor_angle():
	var guard := add_guard({"scale": Vector3(5, 0.2, 3)})
	check_eq(verdict_at(guard, bearing(44, 4.9)), GuardVision.SIGHT_CLEAR)
	check_eq(verdict_at(guard, bearing(46, 4.9)), GuardVision.SIGHT_OUTSIDE_CONE)
	check_eq(verdict_at(guard, bearing(0, 5.1)), GuardVision.SIGHT_TOO_FAR)
	check_eq(verdict_at(guard, Vector3.ZERO), GuardVision.SIGHT_CLEAR)
	guard.view_angle = 360
	check_eq(verdict_at(guard, BEHIND), GuardVision.SIGHT_CLEAR)


func test_drain_rate_and_lose_threshold_set_when_a_target_is_lost():
	var slow := watch(add_guard({"drain_rate": 0.5}))
	var never := watch(add_guard({"drain_rate": 0.0}))
	var fickle := watch(add_guard({"lose_threshold": 0.8}))
	var player := add_point()
	await ticks(30)
	player.position = FAR
	await ticks(6)
	check_eq(fickle.ticks("player_lost"), [36])
	await ticks(200)
	check_eq(slow.ticks("player_lost"), [90])
	check_eq(never.count("player_lost"), 0)


func test_each_player_has_its_own_meter_and_signals():
	var guard := add_guard()
	var seen := watch(guard)
	await ticks(5)
	var first := add_point()
	await ticks(15)
	var second := add_point(bearing(20))
	await ticks(6)
	check_near(guard.get_awareness_of(first), 0.7, 1e-6)
	check_near(guard.get_awareness_of(second), 0.2, 1e-6)
	check_near(Lightfoot.get_highest_awareness(second), 0.2, 1e-6)
	check_eq(guard.last_seen_position, AHEAD)
	await ticks(30)
	check_eq(seen.ticks("player_spotted"), [35, 50])
	check_eq(seen.args("player_spotted"), [[first], [second]])


func test_a_respawned_player_starts_from_nothing():
	var guard := add_guard()
	var player := add_point()
	await ticks(30)
	var seen := watch(guard, SIGHT_SIGNALS)
	player.free()
	player = add_point()
	await ticks(30)
	check_eq(seen.args("sight_lost"), [[null]])
	check_eq(seen.args("player_lost"), [[null]])
	check_eq(seen.ticks("player_spotted"), [30])


func test_a_ragdoll_is_seen_where_it_lies_and_not_where_it_stood():
	var guard := add_guard({"position": Vector3.UP, "view_distance": 10.0})
	var player := add_player()
	var skeleton: Skeleton3D = add(Skeleton3D.new(), {}, player)
	skeleton.add_bone("hips")
	var simulator := add(PhysicalBoneSimulator3D.new(), {}, skeleton)
	var bone := add(PhysicalBone3D.new(), {"gravity_scale": 0.0}, simulator)
	bone.set("bone_name", "hips")
	add(CollisionShape3D.new(), {"shape": SphereShape3D.new()}, bone)
	add_box(Vector3(4, 4, 0.2), Vector3(-3, 1, -4))
	await ticks(2)
	player.get_node("Shape").disabled = true
	simulator.physical_bones_start_simulation()
	for row in [[Vector3(-4, 0, -6), false], [Vector3(4, 0, -6), true]]:
		await ticks(2)
		var pose := Transform3D(Basis(), row[0])
		PhysicsServer3D.body_set_state(bone.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, pose)
		await ticks(4)
		check_eq(guard.can_see(player), row[1])
	check_near(guard.last_seen_position, Vector3(4, 0, -6), 0.01)
