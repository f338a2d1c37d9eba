extends SceneTree
## Loads a quick save that another process made, and stores what happens next.

const Yard := preload("res://tests/kit/yard.gd")


func _initialize():
	await physics_frame
	var saved = FileAccess.open("user://chase.save", FileAccess.READ).get_var()
	var yard := Yard.new()
	root.add_child(yard)
	await yard.set_up_chase(saved.has_mesh)
	var error := Lightfoot.restore_level(yard, saved.bytes)
	var frames := await yard.trace()
	FileAccess.open("user://chase.trace", FileAccess.WRITE).store_var(frames)
	quit(error)
