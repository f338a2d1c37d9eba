extends SceneTree
## Restores snapshots that another process made, and saves what the next ticks show.

const Course := preload("res://tests/snapshots/course.gd")


func _initialize() -> void:
	var results := []
	for run: Dictionary in FileAccess.open("user://runs.save", FileAccess.READ).get_var():
		await physics_frame
		var course := Course.new(run.mover_class, run.situation)
		root.add_child(course)
		await physics_frame
		var traces := {}
		for tick: int in run.snapshots:
			traces[tick] = course.resume(run.snapshots[tick], tick, run.ticks)
		results.append(traces)
		course.free()
	FileAccess.open("user://traces.save", FileAccess.WRITE).store_var(results)
	quit()
