extends SceneTree
## Runs the tests that `cargo xtask test` lists in a plan file, one `path::method` a line.
## It reports through lines that start with `@test`, which xtask reads.

const Case := preload("res://tests/case.gd")
const Clock := preload("res://tests/harness/clock.gd")
const ErrorLog := preload("res://tests/harness/error_log.gd")

var _clock := Clock.new()
var _errors := ErrorLog.new()
var _tick_rate := Engine.physics_ticks_per_second


func _initialize() -> void:
	OS.add_logger(_errors)
	_clock.start(self)
	await _clock.tick_ended
	for id in FileAccess.get_file_as_string(Case.option("plan")).split("\n", false):
		print("@test start ", id)
		print("@test ", await _run(id.get_slice("::", 0), id.get_slice("::", 1)))
	OS.remove_logger(_errors)
	quit()


## Returns `pass`, `fail`, or `skip` and what the test needs.
func _run(path: String, method: String) -> String:
	var script := load(path) as GDScript
	if script == null or not script.can_instantiate():
		_errors.take()
		return _report(["%s does not compile" % path])
	var nodes_before := root.get_children()
	var case: Case = script.new()
	var verdict := case.prepare(_clock)
	root.add_child(case)
	case.run(method)
	while is_instance_valid(case) and not verdict.finished and not verdict.unmet_need:
		if case.is_out_of_ticks():
			verdict.fail("still running after %d ticks: raise tick_limit?" % case.tick_limit)
			break
		await _clock.tick_judged
	if not is_instance_valid(case):
		verdict.fail("the test's own node was freed")
	await _clean_up(nodes_before)
	var failures := verdict.conclude(_errors.take())
	return "skip " + verdict.unmet_need if verdict.unmet_need else _report(failures)


func _report(failures: PackedStringArray) -> String:
	for failure in failures:
		print("FAILED: ", failure)
	return "pass" if failures.is_empty() else "fail"


func _clean_up(nodes_to_keep: Array[Node]) -> void:
	for node in root.get_children():
		if node not in nodes_to_keep:
			node.queue_free()
	paused = false
	Engine.time_scale = 1.0
	for action in InputMap.get_actions():
		if Input.is_action_pressed(action):
			Input.action_release(action)
	await _clock.set_rate(_tick_rate)
	await _clock.tick_ended
