extends "res://tests/case.gd"


func start_sample(arguments):
	return start_godot(["--fixed-fps", "60", "--"] + arguments)


func test_autoplay_reaches_the_goal_and_prints_the_events():
	var sample = start_sample(["--autoplay"])
	check_eq(await sample.finish(), 0)
	var output := "\n".join(sample.lines)
	for event in ["took the moonstone", "reached the goal unseen"]:
		check(event in output, event)


func test_a_screenshot_without_a_display_fails():
	expect_error("A screenshot needs a display")
	check_eq(await start_sample(["--screenshot=user://picture.png"]).finish(), 1)


func test_the_quit_button_ends_the_game_cleanly_even_during_a_sound():
	var script := "res://tests/sample/press_quit.gd"
	check_eq(await start_godot(["--fixed-fps", "60", "--script", script]).finish(), 0)
