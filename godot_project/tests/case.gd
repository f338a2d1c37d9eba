extends Node3D
## The base of every engine test. Each `func test_*()` gets a fresh instance in the tree, and may
## await. `before_each()`, if there is one, runs first. A test fails on a failed check, on an error
## or warning that it did not expect, on an expected one that never came, and if it checks nothing.
##
## A file gets a process of its own by declaring any of these, each on one line:
##   const THREADED_PHYSICS := true
##   const FRAME_RATES := [20, 144]    one run at each `--fixed-fps`; the default is 60
##   const RENDERED := true            real rendering, on a virtual display where there is one
##   const ONE_PHYSICS_ENGINE := true  one run, not one on each physics engine
##
## Tests run in a throwaway copy of the project, with an empty `user://`. Write files there.

const ChildProcess := preload("res://tests/harness/child_process.gd")
const Clock := preload("res://tests/harness/clock.gd")
const ErrorLog := preload("res://tests/harness/error_log.gd")
const Verdict := preload("res://tests/harness/verdict.gd")
const Watcher := preload("res://tests/harness/watcher.gd")

## The test fails once it has run this many ticks. Waiting for another process is not counted.
var tick_limit := 20_000
## Whole ticks since the test began.
var tick: int:
	get:
		return Engine.get_physics_frames() - _first_frame

var _clock: Clock
var _verdict := Verdict.new()
var _first_frame := Engine.get_physics_frames()
var _ticks_counted := 0
var _rate_is_changing := false
# A signal connection does not keep its watcher alive.
var _watchers: Array[Watcher] = []
var _processes: Array[ChildProcess] = []


## The value of a user argument `--key=value`.
static func option(key: String, default := "") -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % key):
			return argument.split("=", true, 1)[1]
	return default


## Whether `cargo xtask test --long` asked for the long form of soaks.
static func is_long() -> bool:
	return "--long" in OS.get_cmdline_user_args()


## The seed from `cargo xtask test --seed N`, else `default`.
static func run_seed(default := 1) -> int:
	return int(option("seed", str(default)))


static func is_jolt() -> bool:
	return ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"


## Every check returns whether it held, so that a loop can stop at its first failure.
func check(condition: bool, message := "the condition is false") -> bool:
	_verdict.checks += 1
	if not condition:
		_verdict.fail("%s (tick %d%s)" % [message, tick, _caller()])
	return condition


func check_eq(actual: Variant, expected: Variant, message := "") -> bool:
	if _are_comparable(actual, expected) and actual == expected:
		return check(true)
	return check(false, _mismatch(message, actual, str(expected)))


## For numbers and vectors, whose distance is compared. NaN is near nothing.
func check_near(actual: Variant, expected: Variant, tolerance: float, message := "") -> bool:
	var difference: Variant = actual - expected
	var is_number := difference is float or difference is int
	@warning_ignore("unsafe_method_access")
	var distance: float = absf(difference) if is_number else difference.length()
	if distance <= tolerance:
		return check(true)
	return check(false, _mismatch(message, actual, "%s within %s" % [expected, tolerance]))


## The test must log exactly `times` errors that contain `substring`, before or after this call.
func expect_error(substring: String, times := 1) -> void:
	for _each in times:
		_verdict.expect(ErrorLog.Kind.ERROR, substring)


func expect_warning(substring: String, times := 1) -> void:
	for _each in times:
		_verdict.expect(ErrorLog.Kind.WARNING, substring)


## Returns at the end of the `count`th tick from now, after every node's step and deferred call.
## Input written then acts on the next tick, and the world may be queried. A test starts at such
## a point too. What that tick queued for freeing goes just afterwards.
func ticks(count := 1) -> void:
	for _each in count:
		await _clock.tick_ended
		if _rate_is_changing and not _clock.is_at_rate():
			check(false, "a tick ran at the old rate: use `await set_tick_rate(hz)`")


## Await it before building the scene: a few ticks pass until the rate holds.
func set_tick_rate(hz: int) -> void:
	_rate_is_changing = true
	await _clock.set_rate(hz)
	_rate_is_changing = false


## Records signals: `names()`, `count(name)`, `ticks(name)`, `args(name)`, `events`, `clear()`.
## Signals that the object inherits from the engine are left out unless they are named.
func watch(object: Object, signal_names: Array = []) -> Watcher:
	_watchers.append(Watcher.new(object, signal_names))
	return _watchers.back()


## Adds a static box, centred on `at` and turned by `degrees`.
func add_box(size: Vector3, at: Vector3, degrees := Vector3.ZERO, layer := 1) -> StaticBody3D:
	var box := BoxShape3D.new()
	box.size = size
	var collider := CollisionShape3D.new()
	collider.shape = box
	var body := StaticBody3D.new()
	body.add_child(collider)
	body.position = at
	body.rotation_degrees = degrees
	body.collision_layer = layer
	add_child(body)
	return body


## Adds a square floor whose top is at y = 0.
func add_floor(width := 200.0) -> StaticBody3D:
	return add_box(Vector3(width, 1.0, width), Vector3(0.0, -0.5, 0.0))


## Starts a headless Godot on this project, with the same physics engine and `user://`:
##   var server := start_godot(["--script", "res://tests/net/server.gd", "--", "--port=0"])
##   var port := await server.line("listening on")
##   check_eq(await server.finish(), 0)
## It runs in real time unless the arguments have `--fixed-fps`.
func start_godot(arguments: PackedStringArray) -> ChildProcess:
	var common: PackedStringArray = [
		"--headless", "--path", ProjectSettings.globalize_path("res://")
	]
	var process := ChildProcess.new(OS.get_executable_path(), common + arguments, _clock, _verdict)
	_processes.append(process)
	add_child(process)
	return process


## For the runner.
func prepare(clock: Clock) -> Verdict:
	_clock = clock
	return _verdict


## For the runner.
func run(method: String) -> void:
	if has_method("before_each"):
		await call("before_each")
	await call(method)
	_verdict.finished = true


## For the runner, which asks once a tick.
func is_out_of_ticks() -> bool:
	if not _processes.any(func(process: ChildProcess) -> bool: return process.is_awaited):
		_ticks_counted += 1
	return _ticks_counted > tick_limit


# `==` between unrelated types is a script error, which would hide the values.
func _are_comparable(a: Variant, b: Variant) -> bool:
	for family: Array in [[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME]]:
		if typeof(a) in family and typeof(b) in family:
			return true
	return typeof(a) == typeof(b) or a == null or b == null


func _mismatch(message: String, actual: Variant, expected: String) -> String:
	return "%sgot %s, expected %s" % [message + ": " if message else "", actual, expected]


func _caller() -> String:
	for frame: Dictionary in get_stack():
		if frame.source != "res://tests/case.gd":
			return ", %s:%d" % [frame.source, frame.line]
	return ""
