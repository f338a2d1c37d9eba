extends "res://tests/case.gd"
## One test for each way to fail. test_failures.gd runs them in another process.


func no_check() -> void:
	pass


func unequal() -> void:
	check_eq(1, "one")


func not_a_number() -> void:
	check_near(Vector3(NAN, 0, 0), Vector3.ZERO, 1.0)


func script_error() -> void:
	expect_error("missing_method")
	await ticks(1)
	get_node_or_null("Nothing").missing_method()


func endless() -> void:
	tick_limit = 10
	await ticks(100)


func missing_error() -> void:
	expect_error("never logged")


func error_twice() -> void:
	expect_error("repeated")
	push_error("repeated")
	push_error("repeated")


func unexpected_warning() -> void:
	check(true)
	push_warning("surprise")


func error_in_another_process() -> void:
	check_eq(await start_godot(["--script", "res://absent.gd"]).finish(), 1)
