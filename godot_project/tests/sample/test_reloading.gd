extends "res://tests/sample/sample_case.gd"


func play_and_reload(times):
	for index in times:
		await start_game()
		player.switch_to(index % 3)
		player.throw_pebble()
		gate_guard.vision.raise_alert(keep_guard.position)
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
