extends "res://tests/movement/mover_case.gd"


class Scripted:
	extends VariableJumpBody
	var was_ready := false

	func _ready():
		was_ready = true
		use_input_actions = false
		set_notify_local_transform(true)

	func _physics_process(_delta):
		move_input = Vector2.RIGHT

	func _notification(what):
		if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			walk_speed = walk_speed


func before_each():
	add_floor()


func test_script_switches_nothing_off_and_its_input_acts_in_the_same_tick():
	var mover := Scripted.new()
	add_child(mover)
	await ticks()
	check(mover.was_ready)
	check_near(mover.position.x, 5.0 * TICK, 1e-5)


func test_handlers_see_the_final_state_and_may_do_anything():
	for kind in MOVERS:
		var mover := add_mover(kind, Vector3(0, 0.5, 0))
		var elsewhere := Node3D.new()
		add_child(elsewhere)
		var landings := []
		mover.landed.connect(
			func(_speed):
				landings.append(mover.is_grounded())
				if landings.size() == 2:
					mover.queue_free()
					return
				mover.walk_speed = 2.0
				mover.reparent(elsewhere)
				mover.launch(Vector3.UP * 4.0)
				mover.step(TICK)
		)
		await ticks(90)
		check_eq(landings, [true, true], kind)
		check_eq(elsewhere.get_child_count(), 0)


func test_pause_auto_step_and_authority_hold_it_still():
	for kind in MOVERS:
		var paused := add_mover(kind, Vector3(0, 5, 0), {"process_mode": PROCESS_MODE_DISABLED})
		var manual := add_mover(kind, Vector3(0, 5, 0), {"auto_step": false})
		var remote := add_mover(kind, Vector3(0, 5, 0))
		remote.set_multiplayer_authority(2)
		await ticks(3)
		for mover in [paused, manual, remote]:
			check_near(feet(mover).y, 5.0, 1e-6, kind)
		remote.authority_only = false
		await ticks()
		check(feet(remote).y < 5.0, kind)


func test_step_from_a_rendered_frame_takes_exactly_its_delta():
	for kind in MOVERS:
		var mover := add_driven(kind)
		mover.move_input = Vector2.RIGHT
		mover.jump_input = true
		await get_tree().process_frame
		drive(mover, 2, 0.1)
		check_near(
			feet(mover), Vector3(mover.walk_speed * 0.2, parabola(kind, 0.2), 0), 0.003, kind
		)


func test_jump_height_sets_the_speed_and_is_not_stored():
	var mover := VariableJumpBody.new()
	mover.jump_height = 3.0
	check_near(mover.jump_speed, sqrt(2.0 * 15.0 * 3.0), 1e-9)
	var scene := PackedScene.new()
	scene.pack(mover)
	mover.free()
	check_eq(scene.get_state().get_node_property_count(0), 1)
	check_eq(scene.get_state().get_node_property_name(0, 0), "jump_speed")


func test_setting_the_position_is_no_velocity():
	for kind in MOVERS:
		var mover := add_driven(kind)
		mover.position.x = 20.0
		drive(mover, 5)
		check_near(feet(mover), Vector3(20, 0, 0), 0.002, kind)
