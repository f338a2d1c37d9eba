extends "res://tests/stealth/guard_case.gd"

const THREADED_PHYSICS := true


func _exit_tree() -> void:
	Lightfoot.debug_draw = false


func test_nothing_is_drawn_until_the_switch_is_on_or_after_it_is_off():
	add_guard()
	add_point()
	await ticks(2)
	check_eq(_canvas(), null)
	Lightfoot.debug_draw = true
	await ticks(2)
	check(_canvas() != null)
	Lightfoot.debug_draw = false
	await ticks(2)
	check_eq(_canvas(), null)


func test_a_sight_line_has_the_colour_of_its_verdict():
	Lightfoot.debug_draw = true
	add_guard()
	add_box(Vector3.ONE * 0.3, bearing(30.0, 1.5))
	var colors := {
		AHEAD: Color.RED,
		bearing(30.0): Color.GREEN,
		BEHIND: Color.YELLOW,
		bearing(-20.0, 6.0): Color.GRAY,
		bearing(-30.0): Color.MEDIUM_PURPLE,
	}
	for place: Vector3 in colors:
		add_target(add_point(place), {"visibility": float(place != bearing(-30.0))})
	add_point(FAR)
	await ticks(2)
	for place: Vector3 in colors:
		check_eq(_color_at(place), colors[place].to_html(), str(place))
	check_eq(_color_at(FAR), "")


func test_the_meter_is_shown_and_fills_as_without_the_drawing():
	Lightfoot.debug_draw = true
	var signals := watch(add_guard())
	add_point()
	await ticks(15)
	check_eq(_canvas().get_child(0).text, "suspicious 50%")
	await ticks(15)
	check_eq(signals.ticks("player_spotted"), [30])


func test_a_noise_shows_its_radius_for_a_second():
	Lightfoot.debug_draw = true
	add_guard()
	Lightfoot.make_noise(FAR, 4.0, self)
	await ticks(2)
	check(_color_at(FAR + Vector3.RIGHT * 4.0) != "")
	await ticks(61)
	check_eq(_color_at(FAR + Vector3.RIGHT * 4.0), "")


func test_a_mover_leaves_a_trail_and_a_ring_of_footsteps():
	Lightfoot.debug_draw = true
	add_floor()
	var mover := add_body(Vector3.ZERO, VariableJumpBody.new())
	add_target(mover, {"footstep_noise": 3.0})
	mover.use_input_actions = false
	mover.move_input = Vector2.RIGHT
	await ticks(20)
	var walked := mover.position
	check(_color_at(walked + Vector3.RIGHT * 3.0) != "")
	mover.jump_input = true
	await ticks(20)
	check_eq(_color_at(walked + Vector3.LEFT * 5.0 * TICK), Color.WHITE.to_html())
	check_eq(_color_at(mover.position), Color.ORANGE.to_html())
	mover.free()
	await ticks(2)
	check_eq(_canvas(), null)


func test_the_monitors_count_guards_and_rays_and_time_both_kinds_of_node():
	for facing: float in [0.0, 0.0, PI]:
		add_guard({"rotation": Vector3.UP * facing})
	add_point()
	add(ArcJumpMover.new(), {"position": FAR})
	var timers := ["Lightfoot/Guard microseconds", "Lightfoot/Mover microseconds"]
	timers.map(Performance.get_custom_monitor)
	await ticks(3)
	check_eq(Performance.get_custom_monitor("Lightfoot/Guards"), 3)
	check_eq(Performance.get_custom_monitor("Lightfoot/Rays per tick"), 2)
	for timer: String in timers:
		check(Performance.get_custom_monitor(timer) > 0.0, timer)


func test_guards_whose_group_stays_empty_warn_once():
	expect_warning('"thief" for 5 s')
	add_guard({"target_group": "thief"})
	add_guard({"target_group": "thief"})
	add_guard({"target_group": ""})
	add_guard()
	await ticks(240)
	var late := add_point()
	await ticks(2)
	late.free()
	await ticks(600)


func _canvas() -> MeshInstance3D:
	return get_tree().root.get_node_or_null("LightfootDebugDraw")


## The colour of the latest line that ends at a place, or "".
func _color_at(place: Vector3) -> String:
	var mesh := _canvas().mesh
	var arrays := mesh.surface_get_arrays(mesh.get_surface_count() - 1)
	for index in range(arrays[Mesh.ARRAY_VERTEX].size() - 1, -1, -1):
		if arrays[Mesh.ARRAY_VERTEX][index].distance_to(place) < 0.03:
			return arrays[Mesh.ARRAY_COLOR][index].to_html()
	return ""
