extends SceneTree
## Plays the chase from its start, or from a quick save that another process made, and stores it.

const Chase := preload("res://tests/navigation/chase.gd")


func _initialize():
	await physics_frame
	var order = FileAccess.open("user://navigation.order", FileAccess.READ).get_var()
	var chase := Chase.new()
	root.add_child(chase)
	await physics_frame
	if order.has("bytes"):
		Lightfoot.restore_level(chase, order.bytes)
	else:
		var map := chase.get_world_3d().navigation_map
		NavigationServer3D.map_set_cell_size(map, 1.0)
		NavigationServer3D.map_set_edge_connection_margin(map, 5.0)
		NavigationServer3D.set_active(false)
		physics_frame.connect(func(): OS.delay_msec(randi() % 3))
		chase.set_out()
	var frames := await chase.trace(order.ticks)
	FileAccess.open("user://navigation.trace", FileAccess.WRITE).store_var(frames)
	quit()
