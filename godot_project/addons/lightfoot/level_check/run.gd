extends SceneTree
## The level check as a command. It names no class of Lightfoot's, so that it can still say what
## is wrong when the library is not loaded.

const Report := preload("report.gd")


func _initialize() -> void:
	if not ClassDB.class_exists(&"LightfootRecorder"):
		print("NOT CHECKED: Lightfoot is not loaded. Run `godot --headless --import` first.")
		quit(Report.Verdict.NOT_CHECKED)
		return
	var folder := (get_script() as Script).resource_path.get_base_dir()
	var command: GDScript = load(folder.path_join("command.gd"))
	root.add_child(command.new() as Node)
