extends SceneTree
## Starts a command. It names no class of Lightfoot's, so that it can still say what is wrong when
## the library is not loaded.

const NOT_CHECKED := 2

var _script_errors := ScriptErrors.new()


## Notes a script's error. Godot calls it from any thread, and in the middle of any work.
class ScriptErrors:
	extends Logger

	var _seen := false

	func any() -> bool:
		return _seen

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		if error_type == ERROR_TYPE_SCRIPT:
			_seen = true


func _finalize() -> void:
	OS.remove_logger(_script_errors)


## Hands over to the `run_command` of that class, which quits with the verdict.
func launch(tool_class: StringName) -> void:
	OS.add_logger(_script_errors)
	if ClassDB.class_exists(tool_class):
		ClassDB.class_call_static(tool_class, &"run_command", _script_errors.any)
	else:
		print("NOT CHECKED: Lightfoot is not loaded. Run `godot --headless --import` first.")
		quit(NOT_CHECKED)
