extends "res://tests/stealth/guard_case.gd"
## The zones of a view, and partial cover.


func test_a_low_wall_hides_exactly_the_points_below_the_line_over_it():
	add_box(Vector3(10, 0.7, 0.02), Vector3(0, 0.35, -2))
	var guard := add_guard({"view_distance": 10.0})
	var player := add_player(Vector3(0, 0, -4))
	var collider: CollisionShape3D = player.get_node("Shape")
	for height: float in [1.8, 0.9]:
		collider.shape.height = height
		collider.position.y = height / 2
		for step in 21:
			guard.position.y = 0.612 + 0.049 * step
			await ticks()
			# The wall is halfway, where the line is at the mean of its ends' heights.
			var clears := (guard.position.y + height / 2) / 2 > 0.7
			var place := "eye at %s, %s tall" % [guard.position.y, height]
			check_eq(guard.get_visible_targets(), [player] if clears else [], place)


func test_the_share_of_markers_in_sight_scales_the_rate():
	add_box(Vector3(10, 0.7, 0.02), Vector3(0, 0.35, -2))
	var guard := add_guard({"position": Vector3.UP * 0.6})
	var player := add_player(Vector3(0, 0, -4))
	var target := add_target(player, {}, [0.2, 0.7, 1.6])
	var seen := watch(guard)
	await ticks(100)
	check_eq(seen.ticks("player_spotted"), [90], "one of three")
	target.scale.y = 0.45
	check_eq(guard.check_sight(player), GuardVision.SIGHT_BLOCKED, "crouched")
	guard.position.y = 1.2
	guard.forget_all()
	seen.clear()
	await ticks(50)
	check_eq(seen.ticks("player_spotted"), [45], "two of three, from higher up")


func test_a_marker_far_from_the_first_is_still_found():
	var guard := add_guard()
	var player := add_point(FAR)
	var target := add_target(player, {}, [0.0, 0.0])
	target.get_child(1).global_position = AHEAD
	await ticks(6)
	check_near(guard.awareness, 0.1, 1e-6)


func test_visibility_scales_the_rate_and_zero_is_invisible():
	var guard := add_guard({"near_sense_radius": 4.0})
	var player := add_point()
	var target := add_target(player, {"visibility": 0.0})
	var seen := watch(guard)
	await ticks(10)
	check_eq(seen.names(), [])
	check_eq(guard.check_sight(player), GuardVision.SIGHT_TOO_DARK)
	target.visibility = 0.5
	await ticks(60)
	check_eq(seen.ticks("player_spotted"), [70])


func test_a_vertical_angle_makes_the_view_wide_and_flat():
	var guard := add_guard({"view_angle": 160.0, "vertical_angle": 30.0, "scale": Vector3(1, 4, 2)})
	for degrees in [14, -14]:
		check_eq(verdict_at(guard, elevation(degrees)), GuardVision.SIGHT_CLEAR)
	for degrees in [16, -16]:
		check_eq(verdict_at(guard, elevation(degrees)), GuardVision.SIGHT_OUTSIDE_CONE)
	var corner := elevation(14).rotated(Vector3.UP, deg_to_rad(79))
	check_eq(verdict_at(guard, corner), GuardVision.SIGHT_CLEAR)
	check_eq(verdict_at(guard, bearing(81)), GuardVision.SIGHT_OUTSIDE_CONE)


func test_the_peripheral_zone_is_wider_and_slower():
	var guard := add_guard({"peripheral_angle": 200.0, "peripheral_rate": 0.25})
	check_eq(guard.time_to_spot_at(bearing(44)), 0.5)
	check_eq(guard.time_to_spot_at(bearing(99)), 2.0)
	check_eq(guard.time_to_spot_at(bearing(101)), INF)
	var seen := watch(guard)
	add_point(bearing(-99))
	await ticks(120)
	check_eq(seen.ticks("player_spotted"), [120])


func test_the_near_sense_works_from_behind_and_in_the_dark_but_not_through_walls():
	var guard := add_guard({"near_sense_radius": 2.0, "view_distance": 1.0, "min_light_level": 0.5})
	var player := add_point(bearing(180, 1.9))
	add_point(bearing(180, 2.1))
	await ticks()
	check_eq(guard.get_visible_targets(), [player])
	add_box(Vector3(3, 3, 0.1), Vector3(0, 0, 1))
	await ticks()
	check_eq(guard.get_visible_targets(), [])


func test_a_curve_slows_the_meter_with_distance():
	var curve := Curve.new()
	var guard := add_guard({"distance_rate": curve, "view_distance": 10.0})
	check_eq(guard.time_to_spot_at(AHEAD), 0.5, "a curve with no points is ignored")
	curve.add_point(Vector2(0, 1), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	curve.add_point(Vector2(0.8, 0), -1.25)
	curve.set_point_right_tangent(0, -1.25)
	check_near(guard.time_to_spot_at(bearing(0, 4)), 1.0, 1e-4)
	check_eq(verdict_at(guard, bearing(0, 9)), GuardVision.SIGHT_TOO_FAR)
	add_point(bearing(0, 6))
	await ticks(60)
	check_near(guard.awareness, 0.5, 1e-4)


func test_only_a_spotted_target_stays_in_range_farther():
	var guard := add_guard({"lose_distance_scale": 2.0})
	var runner := add_point()
	add_point(bearing(10, 9))
	await ticks(30)
	runner.position = bearing(0, 9.9)
	await ticks()
	check_eq(guard.get_visible_targets(), [runner])
	check(guard.can_see(runner))
	runner.position = bearing(0, 10.1)
	await ticks()
	check_eq(guard.get_visible_targets(), [])


func test_time_to_spot_at_works_on_the_floor_and_inside_a_player():
	add_floor()
	var guard := add_guard({"position": Vector3.UP * 1.6})
	add_player()
	check_eq(guard.time_to_spot_at(Vector3(1, 0, -4)), 0.5)
	check_eq(guard.time_to_spot_at(AHEAD + Vector3.UP), 0.5)
	add_wall()
	check_eq(guard.time_to_spot_at(AHEAD + Vector3.UP), INF)


func test_the_sweep_follows_changes_to_the_parts_of_a_target():
	var guard := add_guard({"view_angle": 10.0})
	var player := add_point()
	var is_seen := func():
		await ticks()
		return player in guard.get_visible_targets()
	check(await is_seen.call(), "its origin")
	var body := add_body(Vector3.ZERO)
	body.reparent(player, false)
	check(not await is_seen.call(), "the centre of its child body, 0.9 m up")
	var target := add_target(player, {}, [0.0])
	check(await is_seen.call(), "a marker")
	target.get_child(0).free()
	check(not await is_seen.call(), "the centre again")
	body.free()
	var wall := add_wall()
	check(not await is_seen.call(), "behind a wall")
	player.reparent(wall)
	check(not await is_seen.call(), "as a child of that wall")
	var character := add_body(BEHIND)
	wall.reparent(character)
	player.reparent(character)
	check(await is_seen.call(), "as a part of a character whose shield that wall is")
	player.reparent(self)
	character.free()
	add_wall()
	check(not await is_seen.call(), "behind another")
