extends SceneTree
## Loses the kit's example in both ways, and says so each time that it starts again.


func _initialize():
	create_timer(30.0).timeout.connect(quit.bind(1))
	change_scene_to_file("res://examples/kit.tscn")
	await scene_changed
	for ending in ["a catch", "a fall"]:
		var before_guard = current_scene.get_node("Guard").to_global(Vector3(0, 0, -2))
		var place = before_guard if ending == "a catch" else Vector3(100, 0, 0)
		current_scene.get_node("Player").teleport(place)
		await scene_changed
		print("restarted after ", ending)
	quit()
