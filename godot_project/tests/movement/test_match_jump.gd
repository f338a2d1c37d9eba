extends "res://tests/movement/mover_case.gd"


class Template:
	extends CharacterBody3D
	## The order of Godot's template: gravity in the air, then the jump, then the move.
	var jumps := false

	func _physics_process(delta):
		if not is_on_floor():
			velocity.y -= 25.0 * delta
		if jumps and is_on_floor():
			velocity.y = 7.0
		move_and_slide()


func test_each_mover_is_at_the_templates_height_on_every_tick():
	for hz in [30, 120]:
		await set_tick_rate(hz)
		add_floor()
		var template := add_body(Template.new(), Vector3.ONE, Vector3.UP * 0.5)
		template.collision_layer = 0
		var slow := {"max_fall_speed": 2.0, "fall_gravity_scale": 3.0}
		var movers := MOVERS.map(add_mover.bind(Vector3.ZERO, slow))
		await ticks(10)
		var start := template.position.y
		template.jumps = true
		for mover in movers:
			Lightfoot.match_jump(mover, 7.0, 25.0, hz)
			mover.jump_input = true
		for _each in int(0.55 * hz):
			await ticks()
			for mover in movers:
				check_near(feet(mover).y, template.position.y - start, 0.003, about(mover, hz))
		clear()


func test_bad_arguments_change_nothing():
	var box := add_mover("ArcJumpMover")
	for row in [
		["(mover)", null, 5, 10, 60],
		["(mover)", self, 5, 10, 60],
		["(speed)", box, NAN, 10, 60],
		["(gravity)", box, 5, -9.8, 60],
		["(ticks_per_second)", box, 5, 10, 0],
		["(): a measure", box, 60, 1, 60],
	]:
		expect_error("match_jump" + row[0])
		Lightfoot.callv("match_jump", row.slice(1))
		check_eq([box.jump_height, box.jump_duration, box.max_fall_speed], [2.0, 0.5, 55.0])
