extends "res://tests/stealth/guard_case.gd"

const Scene := preload("res://tests/stealth/snapshot_scene.gd")

var _scene: Scene
var _snapshots := []


func test_restoring_any_tick_rewinds_exactly():
	for budget in [0, 2]:
		Lightfoot.ray_budget = budget
		var original := await _record()
		for signal_name in SIGHT_SIGNALS + ["noise_heard", "alert_changed"]:
			check(signal_name in str(original), "the script never causes %s" % signal_name)
		for start in Scene.LENGTH - 12:
			_scene.restore(_snapshots[start])
			check_eq(_scene.capture(), _snapshots[start])
			var again := await _play(start + 1, start + 13)
			if not check_eq(again, original.slice(start + 1, start + 13), "from tick %d" % start):
				break
		_scene.free()


func test_a_new_process_goes_on_from_a_snapshot():
	var original := await _record()
	FileAccess.open("user://guards.save", FileAccess.WRITE).store_var([140, _snapshots[140]])
	var script := "res://tests/stealth/resume_snapshot.gd"
	var game := start_godot(["--fixed-fps", "60", "--script", script])
	check_eq(await game.finish(), 0)
	check_eq(Array(game.lines_after("tick")), original.slice(141))


func test_restoring_from_a_handler_drops_the_news_of_the_undone_tick():
	var guards := [add_guard(), add_guard()]
	var calm: PackedByteArray = guards[0].capture_snapshot()
	var seen := watch(guards[1])
	guards[0].player_spotted.connect(func(_player): guards[1].restore_snapshot(calm))
	add_point()
	await ticks(30)
	check_eq(seen.count("player_spotted"), 0)
	check_eq(guards[1].awareness, 0.0)


func test_a_target_freed_before_the_capture_is_lost_after_the_restore():
	var guard := add_guard()
	var player := add_point()
	await ticks(30)
	player.free()
	check_eq(guard.restore_snapshot(guard.capture_snapshot()), OK)
	var seen := watch(guard)
	await ticks()
	check_eq(seen.args("player_lost"), [[null]])


func test_a_refused_snapshot_names_its_cause_and_changes_nothing():
	var guard := add_guard()
	var player := add_point()
	await ticks(10)
	var good := guard.capture_snapshot()
	await ticks(5)
	var damaged := good.duplicate()
	damaged[12] ^= 1
	var newer := good.duplicate()
	newer[2] += 1
	var cases := {
		"truncated": good.slice(0, -1),
		"checksum": damaged,
		"newer": newer,
		"not Lightfoot data": "a saved game".to_utf8_buffer(),
		"remembers a target": good,
	}
	player.name = "Renamed"
	var before := guard.capture_snapshot()
	for cause: String in cases:
		expect_error(cause)
		check(guard.restore_snapshot(cases[cause]) != OK, cause)
		check_eq(guard.capture_snapshot(), before, cause)


func _record() -> Array:
	_scene = add(Scene.new())
	_snapshots.clear()
	var lines := []
	for at_tick in Scene.LENGTH:
		lines.append_array(await _play(at_tick, at_tick + 1))
		_snapshots.append(_scene.capture())
	return lines


func _play(from: int, to: int) -> Array:
	var lines := []
	for at_tick in range(from, to):
		_scene.arrange(at_tick)
		await ticks()
		lines.append(_scene.report(at_tick))
	return lines
