extends "res://tests/display/display_case.gd"

const FRAME_RATES := [20, 144]
const ONE_PHYSICS_ENGINE := true


func test_a_twin_that_is_restored_between_ticks_has_the_same_states_and_keeps_up():
	add_ground()
	var mover := add_mover(BODIES[1])
	var twin := add_mover(BODIES[1], Vector3.ZERO, {"auto_step": false})
	var model := add_part(twin, "Model")
	var seen := watch(add_part(twin, "Animator"))
	var lag := 0.0
	while tick < 120:
		mover.move_input = Vector2.RIGHT * float(tick > 10)
		mover.jump_input = tick > 30
		await get_tree().process_frame
		lag = maxf(lag, model.position.length())
		twin.restore_snapshot(mover.capture_snapshot())
	check_eq(entered(seen), ["walk", "jump", "fall", "land", "walk"])
	# A frame may come at any point between two ticks, and so a tick's way is in doubt.
	check(lag < Vector2(5, 7).length() * TICK, "the model was %s m away" % lag)
