extends "res://tests/sample/sample_case.gd"

const ONE_PHYSICS_ENGINE := true

var _heard := {}


# The mixer runs in real time, so the tests note which tones start, and not how long they last.
func _physics_process(_delta):
	if is_instance_valid(game):
		for tone in game.get_node("Sounds").get_children():
			if tone.has_stream_playback():
				_heard[str(tone.name)] = true


func check_heard(names):
	var heard := _heard.keys()
	heard.sort()
	check_eq(heard, names)


func test_standing_still_is_silent():
	await ticks(60)
	check_heard([])


func test_each_mover_is_heard_to_jump_and_land():
	for index in 3:
		await start_game()
		await ticks(10)
		player.switch_to(index)
		await ticks(10)
		_heard.clear()
		await tap_key(KEY_SPACE)
		check_heard(["Jump"])
		await ticks(90)
		check_heard(["Jump", "Land"])


func test_a_clean_run_ends_with_the_goal_s_tune():
	await pilot.play_level()
	await ticks(2)
	for tone in ["DoubleJump", "Checkpoint", "Goal"]:
		check(tone in _heard, tone)
	check("Failure" not in _heard)


func test_a_guard_is_heard_to_wonder_and_then_to_catch():
	await place(gate_guard.position.x - 3.5, COURTYARD_HEIGHT, -57.5)
	await until(func(): return not game.playing, 10, "getting caught")
	await ticks(2)
	check_heard(["Failure", "Suspicion"])


func test_the_pebble_and_the_lever_are_heard():
	await tap_key(KEY_F)
	await until(func(): return "Pebble" in _heard, 3, "the pebble's sound")
	await place(9.2, COURTYARD_HEIGHT, -52)
	await tap_key(KEY_E)
	check("Lever" in _heard)


func test_a_tone_has_its_pitch_and_length_and_no_click_at_either_end():
	var tone := SampleTone.new()
	tone.notes.append(200.0)
	tone.note_time = 0.5
	add_child(tone)
	check_near(tone.stream.get_length(), 0.5, 0.001)
	var data: PackedByteArray = tone.stream.data
	var crests := 0
	for at in range(2, data.size(), 2):
		crests += int(data.decode_s16(at - 2) <= 0 and data.decode_s16(at) > 0)
	check_near(crests, 100, 1)
	check_eq([data.decode_s16(0), data.decode_s16(data.size() - 2)], [0, 0])
