extends Logger
## Collects the errors and warnings that the engine logs, from any thread.

enum Kind { ERROR, WARNING, FATAL }

var _entries: Array[Dictionary] = []
var _mutex := Mutex.new()


## Returns what was logged since the last call, each as `{kind, text}`.
func take() -> Array[Dictionary]:
	_mutex.lock()
	var taken := _entries
	_entries = []
	_mutex.unlock()
	return taken


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var text := ("%s %s" % [rationale, code]).strip_edges()
	var kind := Kind.WARNING if error_type == ERROR_TYPE_WARNING else Kind.ERROR
	if error_type == ERROR_TYPE_SCRIPT or text.contains("[panic"):
		kind = Kind.FATAL
	_mutex.lock()
	_entries.append({"kind": kind, "text": text})
	_mutex.unlock()
