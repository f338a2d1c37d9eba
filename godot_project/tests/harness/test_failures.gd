extends "res://tests/case.gd"

const ONE_PHYSICS_ENGINE := true
const REASONS := {
	"no_check": "made no check",
	"unequal": "got 1, expected one",
	"not_a_number": "got (nan",
	"script_error": "unexpected error",
	"endless": "still running after 10 ticks",
	"missing_error": "missing error: never logged",
	"error_twice": "unexpected error: repeated",
	"unexpected_warning": "unexpected warning: surprise",
	"error_in_another_process": "absent.gd",
}


func test_each_kind_of_failure_is_reported() -> void:
	var plan := FileAccess.open("user://plan.txt", FileAccess.WRITE)
	for method in REASONS:
		plan.store_line("res://tests/harness/must_fail.gd::" + method)
	plan.close()
	# Not through start_godot, which would count the errors against this test.
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://tests/run.gd", "--", "--plan=user://plan.txt"]
	var output := []
	OS.execute(OS.get_executable_path(), arguments, output, true)

	var reports: PackedStringArray = output[0].split("@test start ").slice(1)
	check_eq(reports.size(), REASONS.size())
	for index in reports.size():
		var method: String = REASONS.keys()[index]
		check(reports[index].contains("@test fail"), method + " passed")
		check(
			reports[index].get_slice("FAILED:", 1).contains(REASONS[method]), method + "'s reason"
		)
