extends "../fixture_case.gd"
## The snapshots and replays of format version 2 still load, and mean the same.

const Station := preload("station.gd")
const Watch := preload("watch.gd")


func test_each_mover_goes_on_with_each_ability_from_where_it_was():
	for mover_class: String in Station.CLASSES:
		for state in listed(2, mover_class):
			var station := await _open(mover_class, state.name)
			var mover := station.mover
			var about := "%s %s" % [mover_class, state.name]
			check_eq(mover.restore_snapshot(state.bytes), OK, about)
			check_near(mover.position, state.shown.position, 1e-5, about)
			check_near(mover.velocity, state.shown.velocity, 1e-5, about)
			for ability: String in Station.ABILITIES + ["Glide"]:
				check_eq(mover.get_node(ability).active, ability in state.shown.active, about)
			station.run(state.shown.tick, Station.LENGTH)
			check_near(mover.position, state.shown.end, 0.02, about)
			station.free()


func test_a_scripts_variables_come_back():
	var station := await _open("ArcJumpMover", "glide")
	var glide := station.mover.get_node("Glide")
	var curve: Curve = glide.mixed.curve
	check_eq(station.mover.restore_snapshot(stored(2, "ArcJumpMover", "glide").bytes), OK)
	check_near(glide.fuel, 2.0 - 40 * Station.DELTA, 1e-5)
	check_eq([glide.title, glide.marks, glide.times], [&"gliding", [Vector3.LEFT], {"start": 0.5}])
	check_eq(glide.trail, PackedFloat32Array([0.25]))
	check_eq(glide.mixed, {curve = curve, list = [1, "two", null, Color.RED]})
	var beacon := station.get_node("Beacon")
	check_eq([glide.beacon, glide.beacons], [beacon, [beacon]])


func test_a_replay_of_each_mover_and_ability_keeps_to_its_path():
	var states := listed(2, "LightfootReplay")
	check_eq(states.size(), Station.CLASSES.size() * Station.PLACES.size())
	for state in states:
		var replay := LightfootReplay.new()
		check_eq(replay.load_data(state.bytes), OK)
		check_shown(replay, state)
		await _check_plays(replay, state.name)


func test_a_replays_files_of_both_kinds_open():
	for extension in ["tres", "res"]:
		await _check_plays(load(FOLDER + "v2_glide." + extension), "glide")


func test_every_state_of_a_guard_shows_what_it_did():
	var scene := Watch.new()
	add_child(scene)
	for state in listed(2, "GuardVision"):
		var guard: GuardVision = scene.get_node(state.name.get_slice(" ", 0))
		check_eq(guard.restore_snapshot(state.bytes), OK, state.name)
		check_shown(guard, state)
	scene.target.position.z = 50.0
	scene.watcher.restore_snapshot(stored(2, "GuardVision", "Watcher before a noise").bytes)
	var signals := watch(scene.watcher)
	scene.watcher.step(0.1)
	check_eq(signals.args("noise_heard"), [[Vector3(2, 0, 0), scene.target]])


func test_evidence_is_found_after_the_rest_of_its_time_and_only_once():
	var scene := Watch.new()
	add_child(scene)
	var signals := watch(scene.evidence)
	scene.finder.restore_snapshot(stored(2, "GuardVision", "Finder examining").bytes)
	scene.finder.step(0.5)
	check_eq(signals.count("found"), 1, "0.6 s of the second were in the snapshot")
	for row in [
		["LightfootEvidence", "found", 0], ["LightfootEvidence", "hidden", 1], ["Level", "found", 0]
	]:
		var bytes: PackedByteArray = stored(2, row[0], row[1]).bytes
		scene.evidence.reset()
		if row[0] == "Level":
			check_eq(Lightfoot.restore_level(scene, bytes), OK)
		else:
			check_eq(scene.evidence.restore_snapshot(bytes), OK)
		signals.clear()
		scene.finder.step(0.6)
		scene.finder.step(0.6)
		check_eq(signals.count("found"), row[2], str(row))


func _open(mover_class: String, place: String) -> Station:
	var station := Station.new(mover_class, place)
	add_child(station)
	await ticks(2)
	return station


func _check_plays(replay: LightfootReplay, place: String) -> void:
	var station := await _open(replay.mover_class, place)
	var recorder := LightfootRecorder.new()
	var signals := watch(recorder)
	station.mover.add_child(recorder)
	recorder.replay = replay
	check_eq(recorder.play(), OK)
	for _each in Station.LENGTH:
		station.mover.step(Station.DELTA)
	check_eq(signals.names(), ["finished"], "%s %s" % [replay.mover_class, place])
	if place == "glide":
		check_eq(station.mover.get_node("Glide").marks, [Vector3.LEFT])
	station.free()
