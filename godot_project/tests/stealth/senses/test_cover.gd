extends "res://tests/stealth/guard_case.gd"
## A bed of cover 2 m square and 1 m high lies at AHEAD.

const BED := Vector3(2, 1, 2)
const BED_AT := AHEAD + Vector3.UP * 0.5
const OPEN := Vector3(2.2, 0, -3)

var _guard: GuardVision


class Croucher:
	extends CharacterBody3D

	var is_low := false

	func is_crouching() -> bool:
		return is_low


func before_each():
	_guard = add_guard({"position": Vector3.UP * 1.6})


func test_cover_hides_a_target_inside_from_all_but_the_near_sense():
	var cover := add_cover(BED, BED_AT)
	var player := add_player()
	await ticks(40)
	check_eq(_guard.awareness, 0.0)
	check_eq(_guard.check_sight(player), GuardVision.SIGHT_BLOCKED)
	check_eq(_guard.get_blocker(player), cover)
	check_eq(_guard.time_to_spot_at(BED_AT), INF)
	_guard.near_sense_radius = 3.5
	check(_guard.can_see(player))
	_guard.near_sense_radius = 0.0
	player.position = Vector3(0, 0, -4.5)
	check(_guard.can_see(player), "behind it is not inside it")


func test_scales_slow_the_meter_and_multiply():
	add_player()
	add_cover(BED, BED_AT, {"visibility_scale": 0.5})
	add_cover(BED, BED_AT, {"visibility_scale": 0.4, "collision_layer": 1 << 20})
	add(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, add(Area3D.new(), {"position": AHEAD}))
	await ticks(30)
	check_near(_guard.awareness, 0.2, 1e-6)


func test_tall_grass_hides_a_mover_that_crouches_and_not_one_that_stands():
	add_floor()
	add_cover(BED, BED_AT, {"crouch_only": true})
	var player := add_player(AHEAD, VariableJumpBody.new())
	player.use_input_actions = false
	await ticks(5)
	check_eq(_guard.get_visible_targets(), [player])
	player.crouch_input = true
	await ticks(5)
	check_eq(_guard.get_visible_targets(), [])


func test_any_character_may_say_that_it_crouches():
	add_cover(BED, BED_AT, {"crouch_only": true})
	var player := add_player(AHEAD, Croucher.new())
	check(_guard.can_see(player))
	player.is_low = true
	check(not _guard.can_see(player))


func test_diving_in_while_chased_in_plain_view_fools_nobody():
	var cover := add_cover(BED, BED_AT, {"crouch_only": true})
	var player := await _chase()
	player.position = AHEAD
	await ticks(60)
	check_eq(_guard.get_visible_targets(), [player])
	check(_guard.can_see(player))
	cover.hides_when_spotted = true
	await ticks()
	check_eq(_guard.get_visible_targets(), [])


func test_a_guard_that_saw_it_go_in_may_look_away():
	add_cover(BED, BED_AT)
	var player := await _chase()
	player.position = AHEAD
	await ticks()
	await _look_away()
	check_eq(_guard.get_visible_targets(), [player])


func test_a_guard_that_did_not_see_it_go_in_is_fooled():
	add_cover(BED, BED_AT)
	var player := await _chase()
	_guard.rotation.y = PI
	await ticks()
	player.position = AHEAD
	await _look_away()
	check(_guard.is_spotted(player))
	check_eq(_guard.get_visible_targets(), [])


func test_smoke_blocks_a_line_until_it_is_freed():
	var player := await _chase()
	add_cover(Vector3(9, 4, 0.3), Vector3(0, 1, -1))
	var smoke := add_cover(Vector3(9, 4, 0.3), Vector3(0, 1, -2), {"blocks_sight": true})
	await ticks()
	check_eq(_guard.get_visible_targets(), [])
	check_eq(_guard.get_blocker(player), smoke)
	smoke.free()
	await ticks()
	check_eq(_guard.get_visible_targets(), [player])


func test_a_guard_inside_smoke_is_blind():
	add_cover(Vector3.ONE, _guard.position, {"blocks_sight": true})
	check_eq(_guard.check_sight(add_player()), GuardVision.SIGHT_BLOCKED)


func test_gravel_carries_footsteps_and_a_carpet_deadens_them():
	var floor_cover := add_cover(Vector3(4, 0.2, 4), BEHIND, {"visibility_scale": 1.0})
	var walker := add_player(BEHIND, RigidBody3D.new())
	walker.gravity_scale = 0.0
	var target := add_target(walker)
	for row: Array in [[2.5, 1.0, 0], [2.5, 2.0, 1], [5.0, 1.0, 1], [5.0, 0.5, 0]]:
		target.footstep_noise = row[0]
		floor_cover.noise_scale = row[1]
		walker.linear_velocity = Vector3.RIGHT * 5
		_guard.forget_all()
		var signals := watch(_guard)
		await ticks(2)
		check_eq(signals.count("noise_heard"), row[2], str(row))


func _chase() -> Croucher:
	var player: Croucher = add_player(OPEN, Croucher.new())
	player.is_low = true
	await ticks(31)
	check(_guard.is_spotted(player))
	return player


func _look_away() -> void:
	_guard.rotation.y = PI
	await ticks(5)
	_guard.rotation.y = 0.0
	await ticks()
