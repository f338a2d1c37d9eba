extends "res://tests/abilities/scripts/script_case.gd"
## A `_step` that fails, frees things or calls back into its mover. The mover walks at 0.1 m a step.

const SETTINGS := {"walk_speed": 6.0, "move_input": Vector2.RIGHT}


func before_each():
	add_floor()


## On the fourth step, an ability runs `line`. A second one counts the steps that it sees.
func _add_walker(kind: String, line: String) -> Node3D:
	var mover := add_mover(kind, Vector3.ZERO, SETTINGS)
	var count := ["var steps := 0"]
	var lines := ["steps += 1", "var mover: Variant = motion.mover", "if steps == 4: " + line]
	add_ability(mover, "Culprit", lines, count)
	add_ability(mover, "Witness", ["steps += 1"], count)
	return mover


func _check_walks_on(line: String) -> void:
	for kind: String in MOVERS:
		var mover := _add_walker(kind, line)
		await ticks(10)
		check_near(feet(mover), Vector3.RIGHT, 0.01, kind + ": " + line)
		check_eq(mover.get_node("Witness").steps, 10)
		mover.free()


## In a process of its own, since a script error in this one's log fails any test.
func test_the_mover_goes_on_after_a_script_error():
	var output := []
	var project := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	var script := ["--script", "res://tests/abilities/scripts/script_error.gd"]
	check_eq(OS.execute(OS.get_executable_path(), project + script, output, true), 0)
	check_eq(output[0].count("ERROR"), 1)
	check("no_such_method" in output[0])
	check("drifted 1.00 m in 10 steps" in output[0])


func test_calls_that_would_break_into_the_step_are_refused():
	for call in [
		"step(0.1)", "launch(Vector3.UP)", "capture_snapshot()", "restore_snapshot([1, 2])"
	]:
		expect_error("%s() cannot be called from an ability's _step" % call.get_slice("(", 0), 3)
		await _check_walks_on("mover." + call)


func test_an_ability_may_leave_or_await():
	for line in [
		"queue_free()", "mover.remove_child(self); queue_free()", "await get_tree().process_frame"
	]:
		await _check_walks_on(line)


func test_an_ability_may_free_itself_with_the_node_that_it_has_moved_to():
	await _check_walks_on("var bin := Node.new(); reparent(bin); bin.free()")


func test_an_ability_that_is_freed_before_its_turn_does_not_get_it():
	var mover := _add_walker("VariableJumpBody", "mover.get_node('Witness').free()")
	await ticks(10)
	check_near(mover.position.x, 1.0, 0.01)
	check(not mover.has_node("Witness"))


func test_a_teleport_or_a_new_position_is_where_the_step_ends():
	for line in ["mover.teleport(Vector3(0, 5, 9))", "mover.position = Vector3(0, 5, 9)"]:
		for kind: String in MOVERS:
			var mover := _add_walker(kind, line)
			await ticks(4)
			check_eq(mover.position, Vector3(0, 5, 9), kind)
			await ticks(6)
			check(mover.position.x > 0.1 and mover.position.y < 5.0, "it goes on from there")
			mover.free()


func test_a_write_to_the_movers_velocity_takes_effect():
	for kind: String in MOVERS:
		var mover := _add_walker(kind, "mover.velocity.y = 8.0")
		await ticks(4)
		check_near(mover.velocity.y, 8.0 - ARCS[kind][1] * TICK, 1e-3, kind)
		mover.free()


func test_an_ability_may_free_the_level_or_take_the_mover_out_of_it():
	for line in [
		"mover.get_parent().free()", "mover.get_parent().remove_child(mover); motion.feet"
	]:
		for kind: String in MOVERS:
			var level := Node3D.new()
			add_child(level)
			var mover := _add_walker(kind, line)
			mover.reparent(level)
			add_recorder(mover).record()
			await ticks(6)
			if is_instance_valid(level):
				check_near(mover.position.x, 0.3, 0.01, kind)
				mover.free()
			else:
				check(not is_instance_valid(mover))


func test_a_handler_may_restore_and_step_the_mover():
	var mover := add_driven("VariableJumpBody", Vector3.ZERO, SETTINGS)
	var button := add_ability(mover, "Undo")
	var start: PackedByteArray = mover.capture_snapshot()
	button.triggered.connect(func(): check_eq(mover.restore_snapshot(start), OK))
	button.triggered.connect(mover.step.bind(TICK))
	drive(mover, 10)
	tap_ability(button)
	drive(mover, 1)
	check_near(mover.position.x, 0.2, 0.01)
