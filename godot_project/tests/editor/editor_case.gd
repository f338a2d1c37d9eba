extends "res://tests/case.gd"
## The base of tests that drive a headless editor, by a script from `inside/`.

## The editor's own copy of the project, in which it may save.
const COPY := "user://edited"
const PLUGIN := "tests/editor/inside/plugin.cfg"


## Runs the script to its end. Its failed checks are errors, and so fail the test.
func run_in_editor(script: String) -> ChildProcess:
	_remove(COPY)
	_copy("res://", COPY)
	_enable_plugin(script)
	var folder := ProjectSettings.globalize_path(COPY)
	var editor := start_godot(["--path", folder, "--editor"])
	check_eq(await editor.finish(600.0), 0, "the editor's exit code")
	check_eq(editor.lines_after("@finished").size(), 1, "the script ran to its end")
	return editor


# With `--editor --script`, Godot itself leaks a scene tree.
func _enable_plugin(script: String) -> void:
	var plugin := ConfigFile.new()
	plugin.set_value("plugin", "script", script + ".gd")
	plugin.save(COPY.path_join(PLUGIN))
	var project := ConfigFile.new()
	project.load(COPY.path_join("project.godot"))
	project.set_value("editor_plugins", "enabled", PackedStringArray(["res://" + PLUGIN]))
	project.save(COPY.path_join("project.godot"))


func _copy(from: String, to: String) -> void:
	var folder := DirAccess.open(from)
	folder.include_hidden = true
	DirAccess.make_dir_recursive_absolute(to)
	for file in folder.get_files():
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for child in folder.get_directories():
		_copy(from.path_join(child), to.path_join(child))


func _remove(path: String) -> void:
	var folder := DirAccess.open(path)
	if folder:
		folder.include_hidden = true
		for child in folder.get_directories():
			_remove(path.path_join(child))
		for file in folder.get_files():
			folder.remove(file)
