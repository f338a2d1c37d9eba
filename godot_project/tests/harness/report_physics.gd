extends SceneTree


func _initialize() -> void:
	print("physics: ", ProjectSettings.get_setting("physics/3d/physics_engine"))
	quit(3)
