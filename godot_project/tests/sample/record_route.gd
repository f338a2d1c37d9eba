extends SceneTree
## Records the route that --autoplay follows, by letting the pilot play. docs/sample.md has the
## command. Run it after changing the level or the player's tuning.

const Autoplay := preload("res://game/run/autoplay.gd")
const Pilot := preload("res://tests/sample/pilot.gd")
const TICK_LIMIT := 6000


func _initialize() -> void:
	var game: SampleGame = load("res://game/main.tscn").instantiate()
	game.get_node(^"Ghost").file = ""
	for looks in game.find_children("Looks"):
		looks.cone_distance = 0.0
	root.add_child(game)
	await physics_frame
	var pilot := Pilot.new(game)
	var recorder := LightfootRecorder.new()
	recorder.mover = game.player.mover
	root.add_child(pilot)
	root.add_child(recorder)
	game.run_failed.connect(_give_up)
	create_timer(TICK_LIMIT / 60.0).timeout.connect(_give_up.bind("The pilot is stuck."))
	recorder.record()
	await pilot.play_level()
	await pilot.wait(30)
	recorder.stop()
	if game.playing:
		_give_up("The pilot's route does not end at the goal.")
	else:
		print("Recorded %d ticks." % recorder.replay.tick_count)
		quit(ResourceSaver.save(recorder.replay, Autoplay.ROUTE))


func _give_up(reason: String) -> void:
	printerr("The route was left as it was. ", reason)
	quit(1)
