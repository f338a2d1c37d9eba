extends "res://tests/stealth/guard_case.gd"
## A copy of an alerted guard starts with the light's own colour, not with the tint.

const OWN := Color(0.2, 0.9, 0.7)

var _body: Node3D
var _guard: GuardVision
var _light: SpotLight3D


func before_each():
	_body = add(Node3D.new())
	_light = add(SpotLight3D.new(), {"name": "Light", "light_color": OWN}, _body)
	_guard = add_guard({"name": "Eye", "spot_light": _light, "alert_color": Color.ORANGE}, _body)
	_light.owner = _body
	_guard.owner = _body
	add_point()


func test_a_duplicate_and_a_packed_scene_have_the_lights_own_colour():
	# Halfway through the fade, and at its end.
	for stage in 2:
		await ticks(15)
		var shown := _light.light_color
		check(shown != OWN)
		var scene := PackedScene.new()
		scene.pack(_body)
		ResourceSaver.save(scene, "user://alerted.tscn")
		var saved := ResourceLoader.load(
			"user://alerted.tscn", "", ResourceLoader.CACHE_MODE_IGNORE
		)
		for copy: Node3D in [_body.duplicate(), scene.instantiate(), saved.instantiate()]:
			add(copy, {"position": FAR})
			check(copy.get_node("Light").light_color.is_equal_approx(OWN))
			check_eq(copy.get_node("Light").get_meta_list(), [])
		check_eq(_light.light_color, shown, "the original keeps its tint")


func test_a_copy_fades_back_to_its_own_colour_after_an_alert_of_its_own():
	await ticks(30)
	var copy: Node3D = add(_body.duplicate())
	await ticks(30)
	check_eq(copy.get_node("Light").light_color, Color.ORANGE)
	copy.get_node("Eye").forget_all()
	check_eq(copy.get_node("Light").light_color, OWN)


func test_a_copy_that_is_recoloured_before_it_is_added_keeps_that_colour():
	await ticks(30)
	var copy: Node3D = _body.duplicate()
	copy.get_node("Light").light_color = Color.BLUE
	add(copy, {"position": FAR})
	check_eq(copy.get_node("Light").light_color, Color.BLUE)


func test_a_calm_guard_leaves_nothing_on_its_light():
	await ticks(30)
	_guard.enabled = false
	check_eq(_light.get_meta_list(), [])
