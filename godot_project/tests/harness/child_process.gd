extends Node
## Another process, started by a test and killed with it. Its errors and warnings count as the
## test's own, so `expect_error` covers them.

const Clock := preload("res://tests/harness/clock.gd")
const ErrorLog := preload("res://tests/harness/error_log.gd")
const Verdict := preload("res://tests/harness/verdict.gd")
const PREFIXES := {
	"ERROR:": ErrorLog.Kind.ERROR,
	"WARNING:": ErrorLog.Kind.WARNING,
	"SCRIPT ERROR:": ErrorLog.Kind.FATAL,
	"handle_crash:": ErrorLog.Kind.FATAL,
}
## Each look costs a whole tick, on a core that the other process could use.
const POLL_MSEC := 15
const CHUNK_SIZE := 4096

## Everything that it has printed so far, on either stream.
var lines: PackedStringArray = []
## -1 while it runs.
var exit_code := -1
var is_awaited := false

var _pid := -1
var _pipes: Array[FileAccess] = []
var _unfinished: Array[PackedByteArray] = [PackedByteArray(), PackedByteArray()]
var _clock: Clock
var _verdict: Verdict


func _init(program: String, arguments: PackedStringArray, clock: Clock, verdict: Verdict) -> void:
	process_mode = PROCESS_MODE_ALWAYS
	_clock = clock
	_verdict = verdict
	if OS.has_feature("web"):
		verdict.unmet_need = "another process"
		return
	var started := OS.execute_with_pipe(program, arguments, false)
	if started.is_empty():
		verdict.fail("could not start %s" % program)
		return
	_pid = started.pid
	_pipes = [started.stdio, started.stderr]


func _physics_process(_delta: float) -> void:
	if _pid < 0:
		return
	var was_running := OS.is_process_running(_pid)
	_read_pipes()
	if not was_running:
		exit_code = OS.get_process_exit_code(_pid)
		_pid = -1


func _exit_tree() -> void:
	kill()


## Waits for it to end, and returns its exit code. Running longer fails the test.
func finish(seconds := 120.0) -> int:
	await _wait(func() -> bool: return false, seconds)
	if _pid >= 0:
		_verdict.fail("a process was still running after %s s" % seconds)
		kill()
	return exit_code


## Waits for a line that starts with `prefix`, and returns the rest of it. None fails the test.
func line(prefix: String, seconds := 120.0) -> String:
	await _wait(func() -> bool: return not lines_after(prefix).is_empty(), seconds)
	var found := lines_after(prefix)
	if found.is_empty():
		_verdict.fail("a process never printed '%s'" % prefix)
		return ""
	return found[0]


## The rest of every line so far that starts with `prefix`.
func lines_after(prefix: String) -> PackedStringArray:
	var found: PackedStringArray = []
	for text in lines:
		if text.begins_with(prefix):
			found.append(text.trim_prefix(prefix).strip_edges())
	return found


func kill() -> void:
	if _pid >= 0:
		_read_pipes()
		OS.kill(_pid)
		_pid = -1


func _wait(is_done: Callable, seconds: float) -> void:
	var deadline := Time.get_ticks_msec() + seconds * 1000.0
	is_awaited = true
	while _pid >= 0 and not is_done.call() and Time.get_ticks_msec() < deadline:
		OS.delay_msec(POLL_MSEC)
		await _clock.tick_ended
	is_awaited = false


func _read_pipes() -> void:
	for index in _pipes.size():
		var bytes := _unfinished[index] + _drain(_pipes[index])
		var end := bytes.rfind(10) + 1
		if end > 0:
			for text in bytes.slice(0, end).get_string_from_utf8().split("\n", false):
				_take_line(text.strip_edges(false))
		_unfinished[index] = bytes.slice(end)


## On Windows, asking for the length of a pipe whose other end has closed logs an error.
func _drain(pipe: FileAccess) -> PackedByteArray:
	var bytes := PackedByteArray()
	var chunk := pipe.get_buffer(CHUNK_SIZE)
	while not chunk.is_empty():
		bytes.append_array(chunk)
		chunk = pipe.get_buffer(CHUNK_SIZE)
	return bytes


func _take_line(text: String) -> void:
	lines.append(text)
	print("[%d] %s" % [_pid, text])
	for prefix: String in PREFIXES:
		if text.begins_with(prefix):
			_verdict.logged_elsewhere.append({"kind": PREFIXES[prefix], "text": text})
