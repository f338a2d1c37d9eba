extends "heist_case.gd"
## The player's throw, carry, crouch, sounds and quick save keys.

const Tone := preload("res://addons/lightfoot/kit/sounds/tone.gd")


## Where a pebble comes down on level ground.
func range_of(speed: float, degrees: float, height: float) -> float:
	var rise := speed * sin(deg_to_rad(degrees))
	var time := (rise + sqrt(rise * rise + 2.0 * 9.8 * height)) / 9.8
	return speed * cos(deg_to_rad(degrees)) * time


func test_a_pebble_lands_where_its_arc_ends_and_is_heard_there():
	var throw = player.get_node("Throw")
	var eye := add_eye(Vector3(6, 0, -9), -90)
	throw.pressed = true
	await ticks(20)
	check(throw.arc.visible and not throw.pebble.visible)
	var flight_time := range_of(11.0, 15.0, 1.2) / (11.0 * cos(deg_to_rad(15.0)))
	check_eq(throw.arc.multimesh.visible_instance_count, ceili(flight_time / 0.05))
	throw.pressed = false
	await ticks(70)
	check_eq(eye.alert_level, GuardVision.ALERT_SUSPICIOUS)
	check_near(eye.interest_position, Vector3(0, 0.2, -range_of(11.0, 15.0, 1.2)), 0.02)


func test_a_tap_by_the_camera_replays_and_a_snapshot_holds_the_pebble():
	player.use_input_actions = true
	player.camera.rotation.y = 1.0
	var signals := watch(player.get_node("Throw"), ["landed"])
	var recorder := LightfootRecorder.new()
	player.add_child(recorder)
	await ticks(2)
	recorder.record()
	await press_key(KEY_F, 1)
	await ticks(10)
	var bytes := player.capture_snapshot()
	await ticks(70)
	recorder.stop()
	player.camera.rotation.y = -1.0
	recorder.play()
	await ticks(90)
	player.restore_snapshot(bytes)
	await ticks(70)
	var places: Array = signals.args("landed")
	check_eq(places, [places[0], places[0], places[0]])
	check_near(Vector3.FORWARD.signed_angle_to(places[0][0], Vector3.UP), 1.0, 0.05)


func test_a_ghost_takes_nothing():
	var key = add_prop("key", Vector3(5, 0, 0))
	var ghost = yard.add("player/body", key.position)
	await ticks(3)
	check_eq([key.is_taken, ghost.restore_snapshot(player.capture_snapshot())], [false, OK])


func test_a_carry_slows_him_and_takes_his_hands_until_it_ends():
	player.get_node("Dash").enabled = false
	var sack := Node3D.new()
	yard.add_child(sack, true)
	var read := func():
		var abilities := ["Climb", "LedgeGrab", "Throw", "Dash"].map(player.get_node)
		return [snappedf(player.speed_scale, 0.01)] + abilities.map(func(it): return it.enabled)
	var free := player.capture_snapshot()
	hands.carried = sack
	await ticks(15)
	check_eq(read.call(), [0.6, false, false, false, false])
	check(player.get_node("Thief/Stance/Hips/LeftArm/Hand").global_position.y > 1.1)
	var laden := player.capture_snapshot()
	for bytes in [free, laden, laden]:
		player.restore_snapshot(bytes)
		check_eq(read.call()[0], 1.0 if bytes == free else 0.6)
	sack.free()
	await ticks()
	check_eq(read.call(), [1.0, true, true, true, false])


func test_he_crouches_by_bending_and_keeps_his_feet_on_the_floor():
	player.crouch_input = true
	for direction in [Vector3.ZERO, Vector3.RIGHT]:
		player.steer(direction)
		await ticks(30)
		var hood: Node3D = player.get_node("Thief/Stance/Hips/Head/Hood")
		check(hood.global_position.y + 0.27 < 1.5 * 0.6 + 0.05, str(hood.global_position))
		check_near(hood.global_basis.get_scale(), Vector3.ONE, 1e-3)
		check_near(player.get_node("Thief/Stance/Hips/LeftLeg/Boot").global_position.y, 0.11, 0.07)


func test_steps_sound_like_the_ground():
	var steps = player.get_node("Footsteps")
	yard.add_block(Vector3(4, 0.1, 8), Vector3(0, 0.05, -6)).add_to_group("metal")
	await ticks(20)
	check(not steps.playing)
	await walk(Vector3.FORWARD, 15)
	check_eq(steps.stream, steps.step.get_wave())
	await walk(Vector3.FORWARD, 50)
	check_eq(steps.stream, steps.surfaces[&"metal"].get_wave())


func test_a_guard_s_voice_follows_his_alert():
	var guard := Node3D.new()
	yard.add_child(guard)
	add_eye(Vector3(0, 0, 4)).reparent(guard)
	var voice = load(Yard.KIT % "sounds/voice").instantiate()
	guard.add_child(voice)
	await ticks(20)
	check_eq(voice.stream, voice.suspicion.get_wave())
	await ticks(20)
	check_eq(voice.stream, voice.challenge.get_wave())


func test_a_tone_has_its_pitch_and_length_and_no_click_at_either_end():
	var tone := Tone.new()
	tone.notes = [200.0]
	tone.note_time = 0.5
	check_near(tone.get_wave().get_length(), 0.5, 0.001)
	var data := tone.get_wave().data
	var crests := 0
	for at in range(2, data.size(), 2):
		crests += int(data.decode_s16(at - 2) <= 0 and data.decode_s16(at) > 0)
	check_near(crests, 100, 1)
	check_eq([data.decode_s16(0), data.decode_s16(data.size() - 2)], [0, 0])


func test_f5_saves_and_f9_loads_but_a_caught_player_cannot_save():
	player.use_input_actions = true
	await press_key(KEY_F5)
	var saves := LightfootSaves.new()
	saves.folder = "user://keys"
	yard.add_child(saves)
	await press_key(KEY_F9)
	await press_key(KEY_F5)
	await visit(Vector3(5, 0, 0))
	player.get_caught(null)
	await press_key(KEY_F5)
	await press_key(KEY_F9)
	check_near(player.position, Vector3.ZERO, 0.01)
	check(not player.is_caught)
