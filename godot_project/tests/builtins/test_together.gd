extends "res://tests/builtins/course.gd"

const STEPS := 700


func run_course() -> Array[Vector3]:
	var path: Array[Vector3] = []
	for step in STEPS:
		pilot(step)
		drive(athlete, 1)
		path.append(athlete.position)
	return path


func test_a_run_that_is_restored_at_every_tick_is_the_same_run():
	await build_course()
	var start: PackedByteArray = athlete.capture_snapshot()
	var path := run_course()
	check_that_all_were_used()
	var before := start
	for step in STEPS:
		check_eq(athlete.restore_snapshot(start), OK)
		drive(athlete, 1)
		check_eq(athlete.restore_snapshot(before), OK)
		pilot(step)
		drive(athlete, 1)
		before = athlete.capture_snapshot()
		if not check_near(athlete.position, path[step], 0.0 if is_jolt() else 0.01, str(step)):
			return


func test_the_course_is_the_same_with_any_way_up():
	var ends := []
	for turn in [
		Basis.IDENTITY, Basis(Vector3.BACK, PI), Basis(Vector3(1, 2, 3).normalized(), 1.9)
	]:
		await build_course(turn)
		var path := run_course()
		check_that_all_were_used()
		ends.append(path[-1].y)
		clear()
	for end in ends:
		check_near(end, 4.0 - 1.2, 0.1, "afloat")


func test_the_replay_of_the_course_holds_here_and_in_a_new_process():
	await build_course()
	athlete.auto_step = true
	var recorder := LightfootRecorder.new()
	recorder.mover = athlete
	recorder.tolerance = 0.001
	add_child(recorder)
	if option("replay"):
		recorder.replay = load(option("replay"))
	else:
		recorder.record()
		for step in STEPS:
			pilot(step)
			await ticks()
		recorder.stop()
	for ability_name in signals:
		signals[ability_name].clear()
	var verdict := watch(recorder)
	check_eq(recorder.play(), OK)
	await ticks(STEPS + 2)
	check_eq(verdict.count("diverged"), 0)
	check_that_all_were_used()
	if option("replay"):
		return
	ResourceSaver.save(recorder.replay, "user://course.tres")
	var this_test := "%s::test_the_replay_of_the_course_holds_here_and_in_a_new_process"
	FileAccess.open("user://again.txt", FileAccess.WRITE).store_line(
		this_test % get_script().resource_path
	)
	var arguments := ["--fixed-fps", "60", "--script", "res://tests/run.gd", "--"]
	var other := start_godot(arguments + ["--plan=user://again.txt", "--replay=user://course.tres"])
	await other.line("@test pass")
	check_eq(await other.finish(), 0)
