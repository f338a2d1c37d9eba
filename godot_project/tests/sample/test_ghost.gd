extends "res://tests/sample/sample_case.gd"

const ONE_PHYSICS_ENGINE := true
const FILE := "user://best_run.ghost"


func before_each():
	await start_game(FILE)


func _exit_tree():
	DirAccess.remove_absolute(FILE)


func shown_ghost():
	var shown = game.ghost.movers.filter(func(mover): return mover.is_visible_in_tree())
	return shown[0] if shown else null


## A short cut to the goal, with a change of mover. Returns `[mover, position]` by tick.
func finish_run(dawdle_ticks):
	var path := {}
	var note = func(): path[game.tick] = [player.mover.name, player.mover.global_position]
	_clock.tick_ended.connect(note)
	await pilot.walk_to(0.0, -1.0)
	await pilot.wait(dawdle_ticks)
	player.switch_to(2)
	await pilot.jump(50)
	_clock.tick_ended.disconnect(note)
	await win()
	check(not game.playing)
	return path


func test_the_ghost_retraces_the_saved_run_in_a_new_game():
	check_eq(shown_ghost(), null)
	var path = await finish_run(10)
	await start_game(FILE)
	await ticks()
	while game.tick in path:
		var ghost = shown_ghost()
		if not check_eq([ghost.name, ghost.global_position], path[game.tick]):
			return
		await ticks()
	check_eq(shown_ghost().name, &"ArcJumpMover")
	check_eq(events.events, [], "the ghost sets nothing off")


func test_only_a_faster_run_replaces_the_ghost():
	var lengths := []
	for dawdle_ticks in [60, 120, 10]:
		await finish_run(dawdle_ticks)
		lengths.append(game.ghost.best_run.size())
		game.restart()
	check_eq(lengths[1], lengths[0])
	check(lengths[2] < lengths[0])


func test_time_lost_before_a_retry_is_cut_from_the_run():
	await ticks(200)
	game.retry()
	await finish_run(10)
	check_eq(game.ghost.best_run.size(), game.tick)
	check(game.tick < 200)


func test_a_file_of_something_else_gives_no_ghost():
	FileAccess.open(FILE, FileAccess.WRITE).store_buffer(var_to_bytes([1, 2, [7, "x"], 4, 5]))
	await start_game(FILE)
	check_eq(shown_ghost(), null)
	check_eq(game.ghost.best_run, [])
