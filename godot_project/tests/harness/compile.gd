extends SceneTree
## Compiles the scripts that res://plan.txt lists. Godot logs what is wrong with them.


func _initialize() -> void:
	for path in FileAccess.get_file_as_string("res://plan.txt").split("\n", false):
		load("res://" + path)
	quit()
