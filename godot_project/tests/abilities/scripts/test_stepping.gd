extends "res://tests/abilities/scripts/script_case.gd"
## An ability's button, flag, timer and signals, and when its `_step` runs.


func before_each():
	add_floor()


func _exit_tree():
	if InputMap.has_action("trick"):
		Input.action_release("trick")
		InputMap.erase_action("trick")


func test_step_runs_once_in_each_step_in_tree_order_before_the_mover_moves():
	for kind: String in MOVERS:
		var mover := add_mover(kind)
		mover.set_meta("seen", [])
		var note := ["motion.mover.get_meta('seen').append([name, motion.feet.x, motion.delta])"]
		var second := add_ability(mover, "Second", note)
		mover.move_child(add_ability(mover, "First", note), 0)
		mover.move_input = Vector2.RIGHT
		await ticks()
		check_eq(mover.get_meta("seen"), [[&"First", 0.0, TICK], [&"Second", 0.0, TICK]], kind)
		second.enabled = false
		var x := mover.position.x
		mover.step(0.25)
		check_eq(mover.get_meta("seen").slice(2), [[&"First", x, 0.25]], kind)
		mover.free()


func test_a_tap_between_steps_is_one_press_and_a_held_button_is_not_two():
	var mover := add_driven("VariableJumpBody")
	var ability := add_ability(
		mover, "Trick", ["seen.append([is_just_pressed(), pressed])"], ["var seen := []"]
	)
	var signals := watch(ability)
	tap_ability(ability)
	drive(mover, 2)
	for _each in 2:
		ability.pressed = true
		drive(mover, 1)
	check_eq(ability.seen, [[true, false], [false, false], [true, true], [false, true]])
	check_eq(signals.names(), ["triggered", "triggered"])
	check(not ability.is_just_pressed())


func test_the_action_is_read_only_while_the_mover_reads_its_own():
	InputMap.add_action("trick")
	var mover := add_mover("ArcJumpMover", Vector3.ZERO, {"use_input_actions": true})
	var ability := add_ability(mover, "Trick")
	ability.action = "trick"
	var signals := watch(ability)
	Input.action_press("trick")
	await ticks(3)
	check(ability.pressed)
	check_eq(signals.count("triggered"), 1)
	mover.use_input_actions = false
	await ticks(2)
	check(not ability.pressed, "it lets go")


func test_the_timer_counts_steps_and_signals_come_after_the_move():
	var mover := add_driven("DoubleJumpCharacter")
	var lines := [
		"if is_just_pressed(): start()",
		"if active_time > 0.099: stop()",
		"if active: motion.drive(Vector3.RIGHT * 6.0)"
	]
	var ability := add_ability(mover, "Lunge", lines)
	var signals := watch(ability)
	var places := []
	ability.started.connect(func(): places.append(mover.position.x))
	tap_ability(ability)
	drive(mover, 3)
	check_near(ability.active_time, 3 * TICK, 1e-9)
	drive(mover, 10)
	check_eq(signals.names(), ["triggered", "started", "stopped"])
	check_near(places[0], 0.1, 1e-4)
	check_near(mover.position.x, 0.6, 1e-3)
	check_eq([ability.active, ability.active_time], [false, 0.0])


func test_disabling_and_teleporting_stop_it():
	var mover := add_driven("VariableJumpBody")
	var ability := add_ability(mover, "Trick")
	var signals := watch(ability)
	ability.start()
	mover.teleport(Vector3.ONE)
	ability.start()
	ability.enabled = false
	ability.start()
	tap_ability(ability)
	drive(mover, 1)
	check_eq(signals.names(), ["started", "stopped", "started", "stopped"])


func test_blocking_the_movers_signals_blocks_those_of_its_abilities():
	var mover := add_driven("VariableJumpBody")
	var ability := add_ability(mover, "Trick", ["start()"])
	var signals := watch(ability)
	mover.set_block_signals(true)
	tap_ability(ability)
	drive(mover, 1)
	mover.set_block_signals(false)
	drive(mover, 1)
	check(ability.active)
	check_eq(signals.names(), [])


func test_an_ability_goes_with_its_node_to_another_mover():
	var first := add_driven("VariableJumpBody")
	var second := add_driven("ArcJumpMover", Vector3.BACK * 5)
	var ability := add_ability(first, "Wind", ["motion.drift = Vector3.RIGHT * 6.0"])
	for _each in 2:
		drive(first, 10)
		drive(second, 10)
		ability.reparent(second)
	check_near(first.position.x, 1.0, 1e-3)
	check_near(second.position.x, 1.0, 1e-3)


func test_animation_state_holds_the_tree_while_active_and_after_a_restore():
	var mover := add_driven("DoubleJumpCharacter")
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	tree.add_animation_library("", AnimationLibrary.new())
	for state in ["Idle", "Jump", "Roll"]:
		tree.get_animation_library("").add_animation(state, Animation.new())
		var node := AnimationNodeAnimation.new()
		node.animation = state
		tree.tree_root.add_node(state, node)
	mover.add_child(tree)
	mover.driven_animation_tree = tree
	mover.auto_step = true
	var ability := add_ability(mover, "Roll")
	ability.animation_state = "Roll"
	var playback: AnimationNodeStateMachinePlayback = tree.get("parameters/playback")
	ability.start()
	await ticks(4)
	check_eq(playback.get_current_node(), "Roll")
	var rolling: PackedByteArray = mover.capture_snapshot()
	ability.stop()
	await ticks(4)
	check_eq(playback.get_current_node(), "Idle")
	mover.auto_step = false
	mover.restore_snapshot(rolling)
	await ticks(4)
	check_eq(playback.get_current_node(), "Roll")
