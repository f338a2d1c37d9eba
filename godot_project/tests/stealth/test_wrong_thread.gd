extends "res://tests/stealth/guard_case.gd"
## A call from another thread gets one error, and changes nothing.

const REFUSAL := "works only on the main thread"


## Runs a job once, in its own `_physics_process` on a worker thread.
class Worker:
	extends Node3D
	signal landed(fall_speed: float)
	var job: Callable

	func _init() -> void:
		process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD

	func _physics_process(_delta: float) -> void:
		if job:
			job.call()
			job = Callable()


func test_every_call_on_a_guard_is_refused():
	var guard := add_guard()
	var player := add_point()
	await ticks(30)
	var saved := guard.capture_snapshot()
	var calls := [
		guard.set_enabled.bind(false),
		guard.set_view_distance.bind(1.0),
		guard.set_target_group.bind(&"nobody"),
		guard.set_awareness.bind(0.0),
		guard.set_last_seen_position.bind(FAR),
		guard.get_awareness,
		guard.get_alert_level,
		guard.get_last_seen_position,
		guard.get_interest_position,
		guard.get_visible_targets,
		guard.forget_all,
		guard.capture_snapshot,
		guard.restore_snapshot.bind(saved),
		guard.raise_alert.bind(FAR),
		guard.time_to_spot_at.bind(AHEAD),
		guard.step.bind(TICK),
	]
	for method in ["can_see", "check_sight", "get_blocker", "get_awareness_of", "is_spotted"]:
		calls.append(Callable(guard, method).bind(player))
	_check_refused(calls)
	check_eq(guard.capture_snapshot(), saved)
	check_eq([guard.enabled, guard.view_distance, guard.target_group], [true, 5.0, &"player"])


func test_every_call_on_a_target_a_mover_or_the_singleton_is_refused():
	var player := add_point()
	var target := add_target(player)
	var mover: ArcJumpMover = add(ArcJumpMover.new())
	_check_refused(
		[
			target.set_visibility.bind(0.0),
			target.set_footstep_noise.bind(9.0),
			target.get_light_level,
			mover.set_auto_step.bind(false),
			Lightfoot.make_noise.bind(AHEAD, 9.0, player),
			Lightfoot.get_light_level.bind(AHEAD, player),
			Lightfoot.get_highest_awareness.bind(player),
			Lightfoot.get_ray_count,
			Lightfoot.get_ray_budget,
			Lightfoot.get_shadow_mask,
			Lightfoot.get_debug_draw,
			Lightfoot.set_ray_budget.bind(1),
			Lightfoot.set_shadow_mask.bind(1),
			Lightfoot.set_debug_draw.bind(true),
		]
	)
	check_eq([target.visibility, target.footstep_noise, mover.auto_step], [1.0, 0.0, true])
	check_eq([Lightfoot.ray_budget, Lightfoot.debug_draw], [0, false])


func test_a_guard_in_a_thread_group_senses_and_can_be_freed():
	var player := add_point()
	var other := add_guard()
	var worker: Worker = add(Worker.new())
	var guard := add_guard({}, worker)
	await ticks(30)
	check(guard.is_spotted(player))
	worker.job = func():
		guard.enabled = false
		guard.queue_free()
	expect_error(REFUSAL)
	await ticks(3)
	check(not is_instance_valid(guard))
	check(other.is_spotted(player))


func test_a_guard_goes_on_when_the_engine_refuses_to_free_it_from_a_thread():
	var guard := add_guard()
	var player := add_point()
	await ticks(15)
	expect_error("Attempted to free a node")
	_on_a_thread(func(): guard.free())
	await ticks(15)
	check(guard.is_spotted(player))


func test_a_landing_that_is_signalled_on_a_thread_is_refused():
	var signals := watch(add_guard())
	var worker: Worker = add(Worker.new(), {"position": BEHIND})
	add_target(worker, {"landing_noise": 9.0})
	worker.job = worker.landed.emit.bind(5.0)
	expect_error(REFUSAL)
	await ticks(3)
	check_eq(signals.names(), [])


func test_nodes_outside_the_tree_may_be_set_up_on_a_thread():
	var guard := GuardVision.new()
	var target := LightfootTarget.new()
	var set_up := func():
		guard.enabled = false
		guard.view_distance = 9.0
		guard.enabled = true
		target.visibility = 0.5
	_on_a_thread(set_up)
	add_child(guard)
	add_point(AHEAD * 2).add_child(target)
	await ticks(15)
	check_near(guard.awareness, 0.25, 1e-6)


func _check_refused(calls: Array) -> void:
	expect_error(REFUSAL, calls.size())
	for refused: Callable in calls:
		_on_a_thread(refused)


func _on_a_thread(job: Callable) -> void:
	var thread := Thread.new()
	thread.start(job)
	thread.wait_to_finish()
