extends "res://tests/case.gd"
## The promises that other tests rest on.


class Probe:
	extends Node
	signal stepped(count: int)
	var steps := 0
	var late_steps := 0
	var presses: Array[int] = []

	func _physics_process(_delta: float) -> void:
		steps += 1
		(func(): late_steps += 1).call_deferred()
		if Input.is_action_just_pressed("ui_accept"):
			presses.append(steps)
		stepped.emit(steps)


var probe := Probe.new()


func before_each() -> void:
	add_child(probe)


func test_ticks_are_whole_at_every_rate() -> void:
	for hz in [240, 30, 120, 60]:
		await set_tick_rate(hz)
		var before := probe.steps
		await ticks(7)
		check_eq(probe.steps - before, 7)
		check_eq(probe.late_steps, probe.steps)
		check_near(get_physics_process_delta_time(), 1.0 / hz, 1e-9)


func test_a_press_acts_on_the_next_tick() -> void:
	await ticks(2)
	Input.action_press("ui_accept")
	await ticks(3)
	check_eq(probe.presses, [3])


func test_a_watcher_records_arguments_and_ticks() -> void:
	await ticks(1)
	var seen := watch(probe)
	await ticks(2)
	check_eq(seen.names(), ["stepped", "stepped"])
	check_eq(seen.args("stepped"), [[2], [3]])
	check_eq(seen.ticks("stepped"), [1, 2])


func test_ticks_pass_while_paused() -> void:
	get_tree().paused = true
	await ticks(3)
	check_eq([tick, probe.steps], [3, 0])


func test_a_box_is_solid_on_the_next_tick() -> void:
	add_floor()
	await ticks(1)
	var ray := PhysicsRayQueryParameters3D.create(Vector3.UP, Vector3.DOWN)
	check_near(get_world_3d().direct_space_state.intersect_ray(ray).position, Vector3.ZERO, 1e-4)


func test_expected_errors_and_warnings_pass() -> void:
	expect_error("on purpose")
	expect_warning("on purpose")
	push_error("an error on purpose")
	push_warning("a warning on purpose")


func test_another_process_has_the_same_physics_engine() -> void:
	var other := start_godot(["--script", "res://tests/harness/report_physics.gd"])
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	check_eq(await other.line("physics:"), engine)
	check_eq(await other.finish(), 3)
