extends "res://tests/movement/mover_case.gd"

const FRAME_RATES := [20, 144]
const STATES := ["Idle", "Walk", "Jump", "DoubleJump", "Fall"]
const FADE := 0.2


## Each clip moves the model from x = 0 to x = 1, which shows how far it has played.
func _add_animated(jump_length: float, states := STATES) -> DoubleJumpCharacter:
	var mover := add_mover("DoubleJumpCharacter")
	var model := Node3D.new()
	model.name = "Model"
	mover.add_child(model)
	var library := AnimationLibrary.new()
	var machine := AnimationNodeStateMachine.new()
	for state: String in states:
		var clip := Animation.new()
		clip.length = jump_length if state == "Jump" else 2.0
		clip.loop_mode = Animation.LOOP_NONE if state == "DoubleJump" else Animation.LOOP_LINEAR
		clip.track_set_path(clip.add_track(Animation.TYPE_VALUE), "Model:position:x")
		clip.track_insert_key(0, 0.0, 0.0)
		clip.track_insert_key(0, clip.length, 1.0)
		library.add_animation(state, clip)
		var node := AnimationNodeAnimation.new()
		node.animation = state
		machine.add_node(state, node)
	for from: String in states:
		for to: String in states.filter(func(state): return state != from):
			var transition := AnimationNodeStateMachineTransition.new()
			transition.xfade_time = FADE if from == "Jump" and to == "Idle" else 0.0
			machine.add_transition(from, to, transition)
	var tree := AnimationTree.new()
	tree.add_animation_library("", library)
	tree.tree_root = machine
	mover.add_child(tree)
	mover.driven_animation_tree = tree
	return mover


func _state(mover: DoubleJumpCharacter) -> String:
	return mover.driven_animation_tree.get("parameters/playback").get_current_node()


func test_window_follows_the_clip_on_the_same_ticks_at_any_frame_rate():
	add_floor()
	var mover := _add_animated(0.8)
	mover.wait_for_landing_animation = false
	var seen := watch(mover)
	await ticks(5)
	for row in [[0.8, 17, 25], [0.8, 17, 25], [2.0, 42, 61], [2.0, 42, 61]]:
		mover.driven_animation_tree.get_animation("Jump").length = row[0]
		seen.clear()
		tap(mover)
		await ticks(12)
		check_eq(_state(mover), "Jump")
		await mover.landed
		await ticks()
		check_eq(seen.ticks("jumped"), [1])
		check_eq(seen.ticks("window_opened"), [row[1]])
		check_eq(seen.ticks("window_closed"), [row[2]])


func test_window_opens_once_in_a_long_fall_with_a_looping_clip():
	var ground := add_floor()
	var mover := _add_animated(0.8)
	var seen := watch(mover)
	await ticks(5)
	tap(mover)
	await ticks()
	ground.position.y -= 100.0
	await ticks(200)
	check_eq(_state(mover), "Fall")
	await mover.landed
	await ticks()
	check_eq(seen.names(), ["jumped", "window_opened", "window_closed", "landed"])


func test_tree_is_driven_through_its_states_and_the_air_jump_skips_its_run_up():
	add_floor()
	var mover := _add_animated(1.0)
	var shared: AnimationNodeStateMachine = mover.driven_animation_tree.tree_root
	await ticks(8)
	check_eq(_state(mover), "Idle")
	mover.move_input = Vector2.RIGHT
	await ticks(8)
	check_eq(_state(mover), "Walk")
	tap(mover)
	await ticks(24)
	check_eq(_state(mover), "Jump")
	check_near(mover.get_node("Model").position.x, mover.jump_phase, 0.11)
	tap(mover)
	await ticks(12)
	check_eq(_state(mover), "DoubleJump")
	check_near(mover.get_node("Model").position.x, 0.32 + 0.2 / 2.0, 0.06)
	check(not shared.get_node("DoubleJump").use_custom_timeline, "the shared root is unchanged")
	await ticks(120)
	check_eq(_state(mover), "Walk")


func test_jump_waits_out_the_landing_fade_and_keeps_the_press():
	add_floor()
	var mover := _add_animated(1.0, ["Idle", "Jump", "DoubleJump"])
	var seen := watch(mover)
	await ticks(5)
	tap(mover)
	await mover.landed
	tap(mover)
	await ticks(30)
	check_eq(seen.ticks("jumped")[1] - seen.ticks("landed")[0], roundi(FADE * 60) + 1)
	check_eq(_state(mover), "Jump")
	check_near(mover.get_node("Model").position.x, mover.jump_phase, 0.11, "the clip began again")


func test_missing_state_is_reported_once():
	expect_error('has no state "Jump"')
	add_floor()
	var mover := _add_animated(1.0, ["Idle"])
	mover.hold_to_rejump = true
	mover.jump_input = true
	await ticks(140)
	check_eq(_state(mover), "Idle")


func test_a_tree_that_starts_again_goes_back_to_the_state_of_the_moment():
	add_floor()
	var mover := _add_animated(1.0)
	var tree := mover.driven_animation_tree
	var entry := AnimationNodeStateMachineTransition.new()
	entry.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	tree.tree_root.add_transition("Start", "Idle", entry)
	mover.move_input = Vector2.RIGHT
	for how in ["off for a while", "off and on", "out of the tree", "a new root"]:
		await ticks(10)
		match how:
			"out of the tree":
				mover.remove_child(tree)
				await ticks(5)
				mover.add_child(tree)
			"a new root":
				tree.tree_root = tree.tree_root.duplicate(true)
			_:
				tree.active = false
				await ticks(0 if how == "off and on" else 5)
				tree.active = true
		await ticks(15)
		check_eq(_state(mover), "Walk", how)


func test_a_state_of_the_scripts_own_is_left_to_play():
	add_floor()
	var mover := _add_animated(1.0, STATES + ["Wave"])
	await ticks(10)
	mover.driven_animation_tree.get("parameters/playback").travel("Wave")
	await ticks(20)
	check_eq(_state(mover), "Wave")


func test_the_machine_that_has_the_states_is_driven_wherever_it_is():
	add_floor()
	for other in ["Arms", "Torso"]:
		for depth in [1, 2]:
			var mover := _add_animated(1.0)
			var tree := mover.driven_animation_tree
			var root: AnimationRootNode = tree.tree_root
			for _each in depth:
				root = _beside_another_machine(root, other)
			tree.tree_root = root
			mover.move_input = Vector2.RIGHT
			await ticks(15)
			var playback = tree.get("parameters/%splayback" % "Legs/".repeat(depth))
			check_eq(playback.get_current_node(), "Walk", "%s, %d deep" % [other, depth])


func _beside_another_machine(legs: AnimationRootNode, other: String) -> AnimationRootNode:
	var blend := AnimationNodeBlendTree.new()
	var machine := AnimationNodeStateMachine.new()
	machine.add_node("Idle", AnimationNodeAnimation.new())
	blend.add_node(other, machine)
	blend.add_node("Legs", legs)
	blend.connect_node("output", 0, "Legs")
	return blend


func test_with_no_fall_state_the_last_one_goes_on():
	var ground := add_floor()
	var mover := _add_animated(0.2, ["Idle", "Walk", "Jump", "DoubleJump"])
	mover.move_input = Vector2.RIGHT
	await ticks(10)
	ground.position.y -= 100.0
	await ticks(30)
	check_eq(_state(mover), "Walk")
	mover.launch(Vector3.UP)
	await ticks(40)
	check_eq(_state(mover), "Jump")


func test_a_start_ends_a_scripts_state_and_the_parameter_gets_the_stick():
	add_floor()
	var mover := _add_animated(1.0, ["Idle", "Jump", "DoubleJump", "Wave"])
	var tree := mover.driven_animation_tree
	tree.tree_root.add_node("Lean", AnimationNodeBlendSpace1D.new())
	mover.speed_parameter = "Lean/blend_position"
	await ticks(10)
	tree.get("parameters/playback").travel("Wave")
	await ticks(10)
	mover.move_input = Vector2.RIGHT * 0.5
	mover.sprint_input = true
	await ticks(10)
	check_eq(_state(mover), "Idle")
	check_near(tree.get("parameters/Lean/blend_position"), 0.5, 1e-5)
