extends Logger
## Notes a script error. Godot runs on after one, with guards that may no longer patrol.

const PROBLEM := "a script failed, so the level did not run as written. See above."

var seen := false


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
		seen = true
