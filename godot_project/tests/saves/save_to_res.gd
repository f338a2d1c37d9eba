extends SceneTree
## Tries to save into its own project, and exits with the result.


func _initialize():
	Lightfoot.save_file("stray.save", [1])
	quit(Lightfoot.save_file("res://stray.save", [1]))
