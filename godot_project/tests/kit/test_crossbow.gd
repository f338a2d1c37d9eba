extends "res://tests/kit/kit_case.gd"
## The player stands at the edge of a roof that the guard cannot get onto.

const PERCH := Vector3(0, 4.2, -6.4)

var guard: Guard
var crossbow: Node3D
var player: Node3D


func before_each():
	await super()
	yard.add_block(Vector3(6, 4.2, 6), Vector3(0, 2.1, -9))
	guard = yard.add("guard")
	crossbow = guard.get_node("Crossbow")
	player = yard.add("player", PERCH)
	player.use_input_actions = false
	await ticks(2)
	guard.vision.raise_alert(PERCH)


func until_he_aims():
	await until(crossbow.is_aiming, 5, "the aim")


func test_he_shows_his_aim_for_aim_time_and_then_catches_once():
	var catches := watch(guard, ["caught"])
	await until_he_aims()
	var began := tick
	var line: Node3D = crossbow.get_node("Line")
	check(line.is_visible_in_tree())
	check_near(line.to_global(Vector3.FORWARD * 0.5), PERCH + Vector3.UP * 0.75, 0.3)
	await until(func(): return player.is_caught, 3, "the catch")
	check_near((tick - began) / 60.0, crossbow.aim_time, 0.04)
	await ticks(150)
	check_eq(catches.args("caught"), [[player]])
	check(not line.is_visible_in_tree())


func test_a_player_who_gets_out_of_sight_in_time_is_not_hit():
	await until_he_aims()
	await ticks(60)
	player.teleport(PERCH + Vector3.FORWARD * 4.0)
	await ticks(120)
	check(not player.is_caught and not crossbow.is_aiming())


func test_ducking_for_a_moment_or_hopping_does_not_spoil_his_aim():
	await until_he_aims()
	player.teleport(PERCH + Vector3.FORWARD * 4.0)
	await ticks(15)
	player.teleport(PERCH)
	player.hold_to_rejump = true
	player.jump_input = true
	await until(func(): return player.is_caught, 1.4, "the catch")


func test_he_does_not_shoot_beyond_his_range_or_when_it_is_off():
	for setting in [["shot_range", 3.0], ["enabled", false]]:
		crossbow.shot_range = 12.0
		crossbow.set(setting[0], setting[1])
		await ticks(240)
		check(not player.is_caught and not crossbow.is_aiming(), setting[0])


func test_he_runs_at_a_player_who_comes_down():
	var shots := watch(crossbow, ["shot"])
	await until_he_aims()
	player.teleport(Vector3(1, 0, -5.5))
	await until(func(): return player.is_caught, 4, "the catch")
	check_eq(shots.names(), [])


func test_he_never_aims_at_a_player_who_runs_on_his_own_floor():
	guard.free()
	guard = yard.add("guard", Vector3(10, 0, 18))
	player.teleport(Vector3(10, 0, 13))
	await until_task(guard, Guard.Task.CHASE, 2)
	player.sprint_input = true
	for step in 240:
		player.steer(Vector3(sin(step / 15.0), 0, -1).normalized())
		await ticks()
		if not check(not guard.get_node("Crossbow").is_aiming()):
			return


func test_hanging_from_a_ledge_is_no_refuge():
	yard.add_block(Vector3(8, 3.0, 0.2), Vector3(12, 1.5, -5))
	yard.add_block(Vector3(8, 3.0, 0.2), Vector3(12, 4.8, -5))
	guard.free()
	player.teleport(Vector3(12, 1.6, -4.5))
	player.steer(Vector3.FORWARD)
	await until(func(): return player.get_node("LedgeGrab").active, 1, "the hang")
	guard = yard.add("guard", Vector3(12, 0, 2))
	var shimmy := func():
		player.steer(Vector3.RIGHT * signf(sin(tick / 25.0)))
		return player.is_caught
	await until(shimmy, 7, "the catch")


func test_with_no_navigator_he_shoots_from_his_post():
	guard.get_node("Navigator").free()
	player.teleport(Vector3(0, 0, -5))
	await until(func(): return player.is_caught, 4, "the catch")
	check_near(guard.position, Vector3.ZERO, 0.1)


func test_he_lowers_it_when_the_target_is_freed():
	await until_he_aims()
	player.free()
	await ticks(3)
	check(not crossbow.visible)


func test_a_load_in_mid_aim_shoots_on_the_same_tick():
	await until_he_aims()
	await ticks(20)
	var bytes := Lightfoot.capture_level(yard)
	var waits := []
	for _each in 2:
		var began := tick
		await until(func(): return player.is_caught, 3, "the catch")
		waits.append(tick - began)
		check_eq(Lightfoot.restore_level(yard, bytes), OK)
	check_eq(waits[1], waits[0])


func test_he_looks_up_at_the_player_and_level_again_afterwards():
	var rest := guard.vision.basis
	await until_he_aims()
	check(-guard.vision.global_basis.z.y > 0.1, "he looks up")
	guard.vision.enabled = false
	await ticks(60)
	check_eq(guard.vision.basis, rest)


func test_furniture_and_his_own_head_are_no_refuge():
	yard.add_block(Vector3(1, 0.8, 1), Vector3(10, 0.4, -4))
	yard.add_block(Vector3(3, 1.2, 3), Vector3(15, 0.6, -5))
	for place in [Vector3(10, 0.8, -4), Vector3(15, 1.2, -5), Vector3(5, 1.9, 0)]:
		guard.free()
		guard = yard.add("guard", Vector3(place.x, 0, 0))
		var shots := watch(guard.get_node("Crossbow"), ["shot"])
		player.teleport(place)
		player.is_caught = false
		await until(func(): return player.is_caught, 8, "the catch at %s" % place)
		check_eq(shots.names(), [])
