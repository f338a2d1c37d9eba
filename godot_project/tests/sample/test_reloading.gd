extends "res://tests/sample/sample_case.gd"


func play_and_reload(times):
	for index in times:
		await start_game()
		player.switch_to(index % 3)
		player.mover.get_node("Throw").pressed = true
		watchman.vision.raise_alert(keeper.position)
		await ticks(2)


## With no game left, since a live one makes some of its objects only when it first needs them.
func count_objects():
	await start_game()
	await ticks(30)
	pilot.free()
	game.free()
	game = null
	await ticks(30)
	return Performance.get_monitor(Performance.OBJECT_COUNT)


func test_reloading_leaks_no_object():
	await play_and_reload(3)
	var before = await count_objects()
	var watchers := _watchers.size()
	await play_and_reload(1000 if is_long() else 30)
	var after = await count_objects()
	var growth = after - before - (_watchers.size() - watchers)
	check(growth <= 0, "%d more objects" % growth)


func test_the_level_has_no_control_for_a_reload_to_free():
	check_eq(game.find_children("*", "Control", true, false).size(), 0)


func test_the_hud_and_the_screen_go_with_the_level_and_come_back_with_the_next():
	await tap_key(KEY_ESCAPE)
	check_eq(screen_title(), "Paused")
	var layers := [game.hud, game.screen]
	remove_child(game)
	pilot.process_mode = PROCESS_MODE_DISABLED
	await ticks(2)
	check(not get_tree().paused)
	check(not layers[0].visible and not layers[1].visible)
	await start_game()
	check(game.hud.visible)
	game.screen.get_node("%Restart").pressed.emit()
	check_eq(game.tick, 0)
