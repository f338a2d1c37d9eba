extends "res://tests/stealth/guard_case.gd"


## An ordinary controller, which knows nothing of Lightfoot.
class Walker:
	extends CharacterBody3D

	func _physics_process(delta):
		velocity.y -= 10.0 * delta
		move_and_slide()


## Not a body, like ArcJumpMover, but it answers the same questions.
class Puppet:
	extends Node3D
	signal landed(fall_speed: float)
	var velocity := Vector3.ZERO
	var grounded := true

	func is_grounded():
		return grounded


func test_a_noise_is_heard_within_its_radius_and_keeps_a_guard_suspicious():
	expect_warning("there is nobody to see")
	var guard := add_guard()
	var heard := watch(guard)
	var distant := watch(add_guard({"position": Vector3(0, 0, -1.1)}))
	var keen := watch(add_guard({"position": Vector3(0, 0, -4.9), "hearing_scale": 2.0}))
	var deaf := watch(add_guard({"position": BEHIND, "hearing_scale": 0.0}))
	Lightfoot.make_noise(BEHIND, 4.0, self)
	await ticks(310)
	check_eq(heard.args("noise_heard"), [[BEHIND, self]])
	check_eq(
		heard.args("alert_changed"), [[GuardVision.ALERT_SUSPICIOUS], [GuardVision.ALERT_CALM]]
	)
	check_eq(heard.ticks("alert_changed"), [1, 301])
	check_eq(guard.interest_position, BEHIND)
	check_eq([distant, keen, deaf].map(func(each): return each.count("noise_heard")), [0, 1, 0])


func test_a_wall_halves_the_radius_but_the_floor_under_a_noise_does_not():
	add_floor()
	add_wall()
	var heard := watch(add_guard({"position": Vector3.UP * 0.5}, add_body(Vector3.ZERO)))
	for noise: Array in [[AHEAD, 6.0], [AHEAD, 6.2], [BEHIND, 3.1]]:
		Lightfoot.make_noise(noise[0], noise[1], self)
		await ticks()
	check_eq(heard.ticks("noise_heard"), [2, 3])


func test_a_noise_outlives_its_source_and_waits_for_a_manual_step():
	var guard := add_guard({"auto_step": false})
	var heard := watch(guard)
	var stone := add(Node3D.new())
	Lightfoot.make_noise(BEHIND, 4.0, stone)
	stone.free()
	await ticks(3)
	guard.step(TICK)
	guard.step(TICK)
	check_eq(heard.args("noise_heard"), [[BEHIND, null]])


func test_a_hard_landing_behind_a_wall_is_heard_within_the_muffled_radius():
	add_floor()
	add_box(Vector3(40, 20, 0.2), Vector3(0, 10, 2))
	# 5 m of fall end at 10 m/s, which doubles the 8 m. The wall halves it again.
	var player := add_player(Vector3(0, 5, 0), Walker.new())
	add_target(player, {"landing_noise": 8.0})
	var inside := watch(add_guard({"position": Vector3(0, 1, 7.5), "view_distance": 0.0}))
	var outside := watch(add_guard({"position": Vector3(0, 1, 8.5), "view_distance": 0.0}))
	var open := watch(add_guard({"position": Vector3(0, 1, -15)}))
	await ticks(120)
	check_eq([inside, outside, open].map(func(each): return each.count("noise_heard")), [1, 0, 1])
	check_eq(inside.args("noise_heard")[0][1], player)


func test_a_slow_walk_is_quieter_and_standing_is_silent():
	add_floor()
	var player := add_player(Vector3.ZERO, Walker.new())
	add_target(player, {"footstep_noise": 10.0})
	var escort := add(Node3D.new(), {"top_level": true})
	var heard := [4.0, 9.0].map(
		func(z): return watch(add_guard({"position": Vector3(0, 1, -z)}, escort))
	)
	var counts := []
	for speed in [0.0, 2.5, 5.0]:
		player.velocity.x = speed
		for _each in 63:
			escort.position.x = player.position.x
			await ticks()
		counts.append(heard.map(func(each): return each.count("noise_heard")))
	check_eq(counts, [[0, 0], [3, 0], [6, 3]])


func test_any_parent_with_a_velocity_and_a_landed_signal_makes_noise():
	var puppet := add(Puppet.new(), {"position": BEHIND, "grounded": false})
	puppet.velocity = Vector3(5, 0, 0)
	var target := add_target(puppet, {"footstep_noise": 4.0, "landing_noise": 2.0})
	var heard := watch(add_guard())
	var carried := watch(add_guard({}, puppet))
	await ticks(2)
	puppet.landed.emit(7.0)
	await ticks()
	puppet.landed.emit(8.0)
	await ticks()
	puppet.grounded = true
	await ticks()
	check_eq(heard.ticks("noise_heard"), [4, 5])
	check_eq(carried.names(), [], "a guard does not startle itself")
	target.free()
	check_eq(puppet.landed.get_connections(), [])
