extends "res://tests/route/route_case.gd"
## A search from a script leaves the game that asked for it alone.

const ONE_PHYSICS_ENGINE := true
const AUTOLOAD := "autoload/Progress"


func _exit_tree():
	super()
	get_tree().paused = false
	ProjectSettings.set_setting(AUTOLOAD, null)


func test_a_running_scene_keeps_its_world_its_place_and_its_settings():
	gap(2.0)
	level.get_node(^"Exit").free()
	block(Vector3(9, 0, -1), Vector3(10, 2, 1), "Exit", scripted(Area3D, "vandal.gd"))
	block(Vector3(1, 0, 0.2), Vector3(2, 2, 1), "Alarm", scripted(Area3D, "vandal.gd"))
	get_tree().current_scene = self
	add_box(Vector3(1, 20, 20), Vector3(2, 0, 0))
	var changes := watch(get_tree(), ["scene_changed"])
	var progress := watch(finder)
	var goal := await check_found()
	check_eq([get_tree().current_scene, changes.count("scene_changed")], [self, 0])
	check_eq([get_tree().paused, Engine.time_scale], [false, 1.0])
	check(progress.args("progressed")[0][0].begins_with("Searching"))
	check(goal.replay.resource_path.is_empty() and report.floor.size() > 0)
	check_near(goal.replay.get_checkpoints()[-1].x, 9.0 - RADIUS, 0.15)
	get_tree().current_scene = null


func test_a_paused_game_can_search_at_its_own_tick_rate():
	await set_tick_rate(30)
	gap(2.0)
	get_tree().current_scene = self
	get_tree().paused = true
	finder.level = packed()
	finder.find()
	report = await finder.finished
	check_eq([report.exit_code, report.goals[0].replay.tick_rate, get_tree().paused], [0, 30, true])
	get_tree().paused = false
	get_tree().current_scene = null


func test_with_no_scene_the_settings_are_put_back():
	gap(0.0)
	level.get_node(^"Exit").free()
	block(Vector3(6, 0, -1), Vector3(7, 2, 1), "Exit", scripted(Area3D, "vandal.gd"))
	ResourceSaver.save(packed(), "user://vandal.tscn")
	finder.level = load("user://vandal.tscn")
	finder.find()
	report = await finder.finished
	check_eq([report.exit_code, get_tree().paused, Engine.time_scale], [0, false, 1.0])


func test_a_key_from_one_load_opens_no_gate_in_the_next():
	var progress := scripted(Node, "progress.gd")
	progress.name = "Progress"
	ProjectSettings.set_setting(AUTOLOAD, "*" + SCRIPTS + "progress.gd")
	get_tree().root.add_child(progress)
	gap(0.0)
	block(Vector3(2, 0, -1), Vector3(2.5, 1, 1), "Key", scripted(Area3D, "key.gd"))
	block(Vector3(5, 0, -9), Vector3(5.5, 9, 9), "Gate", scripted(StaticBody3D, "gate.gd"))
	await check_not_found({via = ["Key"]})
	check_eq(progress.items, [])
	progress.items.append("key")
	await check_found()
	progress.free()
