extends "res://tests/stealth/guard_case.gd"
## Each example shows what its caption says, when played with its own keys.

var _example: Node3D
var _player: Node3D
var _vision: GuardVision


func test_guard_vision_spots_in_the_beam_but_not_behind_a_pillar():
	await _open("guard_vision", Vector3(2.8, 0, 2))
	await ticks(200)
	check_eq(_vision.awareness, 0.0)
	_player.position = _vision.to_global(AHEAD) * Vector3(1, 0, 1)
	await ticks(65)
	check_eq(_example.get_node("Guard/Mark").text, "!")


func test_cover_hides_a_crouch_behind_the_middle_wall():
	await _open("cover", Vector3(0, 0, 1.3))
	await ticks(59)
	check_near(_vision.awareness, 1.0 / 3, 0.02)
	await _key(KEY_C, true)
	check_eq(_vision.check_sight(_player), GuardVision.SIGHT_BLOCKED)
	await _key(KEY_C, false)


func test_light_hides_the_player_once_the_lamp_is_off():
	await _open("light", Vector3(-1, 0, 0))
	check(_vision.can_see(_player))
	await _key(KEY_L, true)
	await _key(KEY_L, false)
	check_eq(_vision.check_sight(_player), GuardVision.SIGHT_TOO_DARK)


func test_hearing_turns_the_guard_to_the_bell():
	await _open("hearing", Vector3(-7, 0, 5))
	await _key(KEY_B, true)
	await _key(KEY_B, false)
	await ticks(40)
	check_eq(_example.get_node("Guard/Mark").text, "?")
	check(_vision.global_basis.z.x < -0.9, "it faces the bell")


func test_crowd_has_a_thousand_guards_and_a_budget():
	await _open("crowd", Vector3.ZERO)
	check_eq(_example.find_children("", "GuardVision", false, false).size(), 1000)
	check(Lightfoot.get_ray_count() > 10)
	await _key(KEY_B, true)
	await _key(KEY_B, false)
	check_eq(Lightfoot.get_ray_count(), 10)


func test_cone_is_drawn():
	await _open("cone", Vector3(-7, 0, 4))
	await ticks()
	check_eq(_vision.get_node("Cone").mesh.get_surface_count(), 1)


func test_hiding_has_grass_for_a_crouch_and_smoke():
	await _open("hiding", Vector3(-3, 0, 2))
	check(_vision.can_see(_player))
	await _key(KEY_C, true)
	check_eq(_vision.get_blocker(_player), _example.get_node("Grass"))
	await _key(KEY_C, false)
	_player.position = Vector3(3, 0, 2)
	check_eq(_vision.get_blocker(_player), _example.get_node("Smoke"))


func test_evidence_is_found_once_it_is_dropped_in_view():
	await _open("evidence", Vector3(1, 0, 1))
	await _key(KEY_L, true)
	await _key(KEY_L, false)
	_player.position.x = 9.0
	await ticks(62)
	check_eq(_example.get_node("Guard/Mark").text, "Thief!")


func test_acoustics_carries_a_knock_until_the_door_is_shut():
	await _open("acoustics", Vector3(0, 0, 4))
	var mark: Label3D = _example.get_node("Guard/Mark")
	# The navigation map is built on another thread.
	while not mark.text.to_float() > 0.3:
		OS.delay_msec(1)
		await ticks()
	await _key(KEY_L, true)
	await _key(KEY_L, false)
	check_eq(mark.text, "0.00")


func _open(example: String, player_at: Vector3) -> void:
	_example = add(load("res://examples/%s.tscn" % example).instantiate())
	_player = _example.get_node("Player")
	_player.position = player_at
	_vision = _example.get_node_or_null("Guard/Vision")
	await ticks()


func _key(code: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = pressed
	Input.parse_input_event(event)
	await ticks(3)
