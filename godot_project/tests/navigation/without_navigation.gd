extends SceneTree
## Prints how three trips end: round a wall, over a gap, and to a place beyond the floor.

const Course := preload("res://tests/navigation/course.gd")


func _initialize():
	var course := Course.new()
	root.add_child(course)
	course.block(Vector3(-6, -1, 0), Vector3(6, 0, 12))
	course.block(Vector3(-1.5, 0, 6), Vector3(1.5, 3, 6.3))
	course.block(Vector3(-6, -1, -2), Vector3(6, 0, -8))
	var mover := course.walker(Vector3(0, 0, 10))
	var links := LightfootLinks.new()
	links.mover = mover
	course.add_child(links)
	var navigator: LightfootNavigator = mover.get_node("Navigator")
	for place in [Vector3(0, 0, 3), Vector3(0, 0, -5), Vector3(0, 0, -20)]:
		navigator.go_to(place)
		while navigator.status == LightfootNavigator.STATUS_MOVING:
			await physics_frame
		print("@ended ", navigator.status, " ", mover.is_grounded())
	quit()
