extends SceneTree
## Starts a command. It names no class of Lightfoot's, so that it can still say what is wrong when
## the library is not loaded.

const Report := preload("report.gd")


## `file` is beside this one, and extends Node.
func launch(file: String) -> void:
	if not ClassDB.class_exists(&"LightfootRecorder"):
		print("NOT CHECKED: Lightfoot is not loaded. Run `godot --headless --import` first.")
		quit(Report.Verdict.NOT_CHECKED)
		return
	var folder := (get_script() as Script).resource_path.get_base_dir()
	var command: GDScript = load(folder.path_join(file))
	root.add_child(command.new() as Node)
