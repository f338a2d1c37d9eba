extends "res://tests/kit/kit_case.gd"


func check_chase_resumes(has_mesh):
	await yard.set_up_chase(has_mesh)
	await until(func(): return yard.get_node("Guard").position.y > 0.3, 5, "the jump")
	await get_tree().physics_frame
	var saved := {has_mesh = has_mesh, bytes = Lightfoot.capture_level(yard)}
	FileAccess.open("user://chase.save", FileAccess.WRITE).store_var(saved)
	var here := await yard.trace()
	check(not here.front()[2] and here.back()[2], "the catch comes after the save")
	var other := start_godot(["--fixed-fps", "60", "--script", "res://tests/kit/resume_chase.gd"])
	check_eq(await other.finish(), 0)
	var there = FileAccess.open("user://chase.trace", FileAccess.READ).get_var()
	for index in here.size():
		var is_same = check_near(there[index][0], here[index][0], 0.001, "frame %d" % index)
		if not is_same or not check_eq(there[index].slice(1), here[index].slice(1)):
			return


func test_a_chase_that_is_saved_in_mid_jump_goes_on_the_same_in_a_new_process():
	await check_chase_resumes(false)


func test_a_chase_on_a_navigation_mesh_goes_on_the_same_in_a_new_process():
	await check_chase_resumes(true)


func test_loading_frees_a_caught_player():
	var player = yard.add("player", Vector3(0, 0, -3))
	var guard = yard.add("guard")
	var bytes := Lightfoot.capture_level(yard)
	await until(func(): return player.is_caught, 4, "the catch")
	check_eq(Lightfoot.restore_level(yard, bytes), OK)
	check(player.use_input_actions and not player.is_caught)
	check_eq(guard.task, Guard.Task.PATROL)


func test_loading_undoes_a_knock_out():
	var player = yard.add("player", Vector3(0, 0, -3))
	var guard = yard.add("guard")
	var bytes := Lightfoot.capture_level(yard)
	guard.vision.enabled = false
	await ticks(10)
	check_eq(Lightfoot.restore_level(yard, bytes), OK)
	await until(func(): return player.is_caught, 4, "the catch")


func test_the_hud_tells_of_a_load_that_is_refused():
	var saves := LightfootSaves.new()
	saves.folder = "user://refused"
	yard.add_child(saves)
	yard.add("player")
	yard.add_child(preload("res://addons/lightfoot/kit/hud.tscn").instantiate())
	await ticks(2)
	check_eq(saves.save(), OK)
	var file := FileAccess.open(saves.folder.path_join("quick.save"), FileAccess.WRITE)
	file.store_string("no save")
	file.close()
	expect_error("nothing was loaded")
	Input.action_press(&"quick_load")
	await ticks(3)
	check_eq(get_tree().get_first_node_in_group(&"lightfoot_notices").text, "Could not load")
