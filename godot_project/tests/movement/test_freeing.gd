extends "res://tests/movement/mover_case.gd"
## A script may free a mover's or a recorder's level at any moment at which it runs.


## The one mover of a level, whose script frees that level when the mover is next moved.
class Saboteur:
	extends ArcJumpMover
	static var endings := 0
	var is_armed := false

	func _notification(what):
		if what == NOTIFICATION_PREDELETE:
			endings += 1
		elif what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED and is_armed:
			is_armed = false
			get_parent().free()


var _level: Node3D


func before_each():
	add_floor()


func test_a_handler_of_any_signal_may_free_the_level():
	for kind in MOVERS:
		for info in ClassDB.class_get_signal_list(kind, true):
			for by_hand in [false, true]:
				var mover := _add_level(kind, by_hand)
				var later := []
				mover.connect(info.name, func(_value = null): _free_level(mover, later))
				await _provoke(mover, by_hand)
				var about := "%s.%s, by hand: %s" % [kind, info.name, by_hand]
				check(not is_instance_valid(_level), about)
				await ticks()
				check(not is_instance_valid(mover), about)
				check_eq(later, [], about)


func test_the_level_may_be_freed_after_an_await():
	for kind in MOVERS:
		var mover := _add_level(kind, false)
		mover.position.y += 1.0
		await mover.landed
		_level.free()
		await ticks(2)
		check(not is_instance_valid(mover), kind)


func test_a_mover_that_is_freed_in_a_step_by_hand_makes_no_other():
	var mover := _add_level("VariableJumpBody", false)
	mover.jumped.connect(func(): _level.free())
	drive(mover, 1)
	tap(mover)
	drive(mover, 1)
	var place := mover.position
	# It follows at once if the mover's own `_physics_process` called `step`.
	mover.notification(NOTIFICATION_PHYSICS_PROCESS)
	check_eq(mover.position, place)


func test_the_level_may_be_freed_from_either_signal_of_a_recorder():
	for event in ["diverged", "finished"]:
		var mover := _add_level("VariableJumpBody", false)
		var recorder := await _record(mover)
		var seen := watch(recorder)
		mover.walk_speed = 0.0
		recorder.play()
		await Signal(recorder, event)
		_level.free()
		await ticks(2)
		check(not is_instance_valid(recorder) and not is_instance_valid(mover), event)
		check_eq(seen.names().back(), event)


func test_a_recorder_outside_the_level_keeps_the_step_that_freed_it():
	var mover := _add_level("VariableJumpBody", true)
	var recorder := LightfootRecorder.new()
	recorder.mover = mover
	add_child(recorder)
	recorder.record()
	mover.jumped.connect(func(): _level.free())
	drive(mover, 3)
	tap(mover)
	drive(mover, 1)
	await ticks()
	recorder.stop()
	check_eq(recorder.replay.tick_count, 4)


func test_the_movers_own_script_may_free_the_level_as_it_is_moved():
	for action in ["teleport", "restore", "play", "step", "tick"]:
		var mover := Saboteur.new()
		mover.use_input_actions = false
		mover.set_notify_local_transform(true)
		_level = Node3D.new()
		_level.add_child(mover)
		add_child(_level)
		var recorder := await _record(mover)
		Saboteur.endings = 0
		mover.is_armed = true
		match action:
			"teleport":
				mover.teleport(Vector3.ONE)
			"restore":
				mover.restore_snapshot(recorder.replay.get_snapshot())
			"play":
				recorder.play()
			"step":
				mover.step(TICK)
		await ticks(2)
		check(not is_instance_valid(mover) and not is_instance_valid(recorder), action)
		check_eq(Saboteur.endings, 1, action)


## A step to climb, and a low ceiling beyond it.
func _add_level(kind: String, by_hand: bool) -> Node3D:
	_level = Node3D.new()
	add_child(_level)
	var mover := add_mover(kind, Vector3.ZERO, {auto_step = not by_hand, step_height = 0.3})
	var headroom := 2.4 if mover is CharacterBody3D else 1.6
	for node in [
		mover,
		add_span(Vector3(1, 0, -2), Vector3(30, 0.2, 2)),
		add_span(Vector3(2, headroom, -2), Vector3(30, 3, 2))
	]:
		node.reparent(_level)
	return mover


## Plays so that every signal comes, until the level has gone.
func _provoke(mover: Node3D, by_hand: bool) -> void:
	for at in 400:
		if not is_instance_valid(_level):
			return
		mover.jump_input = at in [2, 26, 150, 153] or at > 300
		mover.move_input = Vector2.RIGHT if at > 230 else Vector2.ZERO
		if mover is CharacterBody3D:
			mover.crouch_input = at == 220
		if by_hand:
			mover.step(TICK)
		else:
			await ticks()


func _free_level(mover: Node3D, later: Array) -> void:
	_level.free()
	for info in ClassDB.class_get_signal_list(mover.get_class(), true):
		mover.connect(info.name, func(_value = null): later.append(info.name))


func _record(mover: Node3D) -> LightfootRecorder:
	var recorder := LightfootRecorder.new()
	mover.add_child(recorder)
	mover.move_input = Vector2.RIGHT
	recorder.record()
	await ticks(8)
	recorder.stop()
	return recorder
