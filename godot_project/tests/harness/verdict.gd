extends RefCounted
## Decides whether one test passed. It outlives the test's node, so errors in teardown count.

const ErrorLog := preload("res://tests/harness/error_log.gd")
const MOST_FAILURES_SHOWN := 20
## Jolt's own warning on a machine so busy that it has to wait for its threads.
const BUSY_MACHINE := "Jolt Physics job system exceeded"

var checks := 0
var finished := false
## What the test turned out to need and this system lacks. It is then skipped.
var unmet_need := ""
## Errors and warnings from processes that the test started, each as `{kind, text}`.
var logged_elsewhere: Array[Dictionary] = []

var _failures: PackedStringArray = []
var _expected: Array[Dictionary] = []


func fail(reason: String) -> void:
	if _failures.size() < MOST_FAILURES_SHOWN:
		_failures.append(reason)


func expect(kind: ErrorLog.Kind, substring: String) -> void:
	checks += 1
	_expected.append({"kind": kind, "text": substring})


## Returns why the test failed, or nothing. Each expectation excuses exactly one entry.
func conclude(logged: Array[Dictionary]) -> PackedStringArray:
	for entry: Dictionary in logged + logged_elsewhere:
		var index := _expected.find_custom(_excuses.bind(entry))
		if index >= 0:
			_expected.remove_at(index)
		elif BUSY_MACHINE not in entry.text:
			fail("unexpected %s" % _describe(entry))
	for entry in _expected:
		fail("missing %s" % _describe(entry))
	if checks == 0 and _failures.is_empty():
		fail("the test made no check")
	return _failures


func _excuses(expected: Dictionary, entry: Dictionary) -> bool:
	return expected.kind == entry.kind and expected.text in entry.text


func _describe(entry: Dictionary) -> String:
	return "%s: %s" % ["warning" if entry.kind == ErrorLog.Kind.WARNING else "error", entry.text]
