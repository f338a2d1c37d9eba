extends "res://tests/sample/sample_case.gd"

const TERRACE_HEIGHT := 6.0
const BASTION_HEIGHT := 11.4


## The states that the thief's animation goes through from now on.
func note_states() -> Dictionary:
	var playback = player.get_thief().get_node("AnimationTree")["parameters/playback"]
	var states := {}
	pilot.ticked.connect(func(): states[playback.get_current_node()] = true)
	return states


## Plays a part of the climb with its ability and then without, and only the first gets up.
func check_needs(ability: String, start: Vector3, part: Callable, height: float):
	var states := note_states()
	for enabled in [true, false]:
		player.mover.get_node(ability).enabled = enabled
		await place(start.x, start.y, start.z)
		var highest := -INF
		part.call()
		for _each in 360:
			await ticks()
			if player.mover.is_grounded():
				highest = maxf(highest, player.get_feet().y)
		check_near(highest, height if enabled else start.y, 0.05, "enabled: %s" % enabled)
		# The pilot gives up once the run has ended.
		game.playing = false
		await ticks(25)
		game.retry()
	var state = player.mover.get_node(ability).animation_state
	check(state in states, "%s is not among %s" % [state, states.keys()])


func slide_then_jump_up_shaft():
	Input.action_press(&"move_left")
	await pilot.jump(70)
	await pilot.walk_to(0.0, -98.5)
	await pilot.wait(5)
	await pilot.jump_up_shaft()


func test_the_terrace_needs_the_ledge_grab():
	var start := Vector3(0, COURTYARD_HEIGHT, -88.5)
	await check_needs("LedgeGrab", start, pilot.catch_ledge, TERRACE_HEIGHT)


func test_the_bastion_needs_the_wall_jump():
	var start := Vector3(0, TERRACE_HEIGHT, -98.5)
	await check_needs("WallJump", start, slide_then_jump_up_shaft, BASTION_HEIGHT)


func test_the_tower_needs_the_ladder():
	await check_needs("Climb", Vector3(3.5, BASTION_HEIGHT, -99), pilot.climb_ladder, 16.0)


func test_tall_grass_hides_only_a_crouching_player():
	gate_guard.patrol = null
	gate_guard.teleport(Vector3(-1, COURTYARD_HEIGHT, -54.4))
	await place(-4.5, COURTYARD_HEIGHT, -54.4)
	check_eq(gate_guard.vision.check_sight(player.mover), GuardVision.SIGHT_CLEAR)
	Input.action_press(&"crouch")
	await ticks(120)
	check(gate_guard.vision.get_blocker(player.mover) is LightfootCover)
	check(game.playing)


func test_the_shut_door_muffles_the_gravel():
	keep_guard.patrol = null
	var noises := watch(keep_guard.vision, ["noise_heard"])
	for is_open in [false, true]:
		game.get_node("Door").is_open = is_open
		keep_guard.teleport(Vector3(0, COURTYARD_HEIGHT, -72))
		await place(0, COURTYARD_HEIGHT, -78.5)
		await pilot.walk_to(0.0, -81.0)
		check_eq(noises.count("noise_heard") > 0, is_open)


func test_the_patrol_finds_the_door_only_if_it_was_left_open():
	var finds := watch(game.get_node("Door").evidence, ["found"])
	await ticks(1200)
	check_eq(finds.count("found"), 0)
	game.restart()
	await place(0, COURTYARD_HEIGHT, -75)
	await tap_key(KEY_E)
	await place(0, 0, 0)
	await until(func(): return finds.count("found") > 0, 20, "the find")
	await ticks(2)
	check_eq(finds.args("found"), [[keep_guard.vision]])
	check_eq(keep_guard.task, Guard.Task.INVESTIGATE)
	check(game.playing)
	game.retry()
	check(not game.get_node("Door").is_open)
