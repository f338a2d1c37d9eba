extends "res://tests/route/route_case.gd"
## Routes that need a vault, a crouched climb, or a shimmy round a corner.


func test_a_fence_that_is_too_high_for_the_jump_is_vaulted():
	start_level(VariableJumpBody, {jump_height = 0.2})
	var grab: Node = put(
		LightfootLedgeGrab.new(), "Grab", Vector3.ZERO, {vault_height = 1.2}, player
	)
	gap(0.0)
	grab.shimmy_speed = 0.0
	block(Vector3(4, 0, -4), Vector3(4.05, 1.0, 4), "Fence")
	check_eq(await count_in_replay(await check_found(), "jumped"), 0)
	grab.vault_height = 0.9
	await check_not_found()


func test_a_vault_through_a_window_needs_no_timing():
	put(LightfootLedgeGrab.new(), "Grab", Vector3.ZERO, {vault_height = 1.2}, player)
	gap(0.0)
	block(Vector3(4, 0, -4), Vector3(4.2, 1.0, 4), "Sill")
	block(Vector3(4, 2.0, -4), Vector3(4.2, 9, 4), "Lintel")
	await check_found()
	check_report("No press has to be timed.")


func test_a_vent_is_climbed_into():
	put(LightfootLedgeGrab.new(), "Grab", Vector3.ZERO, {}, player)
	gap(0.0, 3.0)
	block(Vector3(4, 4.1, -1), Vector3(9, 9, 1), "Lintel")
	await check_found()
	player.crouch_height_scale = 0.7
	await check_not_found()


func test_a_sill_is_followed_round_two_corners():
	var grab: Node = put(
		LightfootLedgeGrab.new(), "Grab", Vector3.ZERO, {turns_corners = true}, player
	)
	lane(-1, 4)
	# All round the tower runs a slot that is too low to climb into.
	block(Vector3(4, 2.7, -5), Vector3(16, 3, 5), "Sill")
	block(Vector3(4.01, 3.6, -4.99), Vector3(15.99, 9, 4.99), "Tower")
	block(Vector3(4.3, -3, -4.7), Vector3(15.7, 3.6, 4.7), "Core")
	lane(16, 19)
	exit_at(18)
	await check_found()
	grab.turns_corners = false
	await check_not_found()
