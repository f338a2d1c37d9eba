extends "res://tests/sample/example_case.gd"


func test_the_animator_plays_each_clip_and_the_cue_names_the_state():
	await open("animator")
	var starts := watch(player.get_node("AnimationPlayer"), ["animation_started"])
	await hold(KEY_RIGHT, 10)
	await hold(KEY_SPACE, 40)
	check_eq(player.get_node("Cue").text, "fall")
	await ticks(45)
	check_eq(starts.args("animation_started"), [[&"walk"], [&"jump"], [&"land"], [&"idle"]])


func test_the_model_faces_its_way_and_trails_on_a_stair():
	await open("model")
	press(KEY_RIGHT)
	await player.stepped
	await ticks()
	var visor: Node3D = player.get_node("Model/Imported/Visor")
	check(visor.global_position.x > player.position.x + 0.2)
	check(player.get_node("Model").position.y < -0.2)
	check_near(example.get_node("Plain").position.y, player.position.y, 0.01)


func test_a_jump_carries_on_over_the_gap():
	await open("abilities/air_control")
	press(KEY_RIGHT)
	await ticks(36)
	press(KEY_SPACE)
	await ticks(2)
	release(KEY_RIGHT)
	await ticks(70)
	check(player.is_grounded() and player.position.x > 1.0, str(player.position))
