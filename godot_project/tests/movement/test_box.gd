extends "res://tests/movement/mover_case.gd"

const BOX := "ArcJumpMover"


func test_jumps_onto_a_block_and_falls_off_it_on_the_same_parabola():
	await in_every_build(_onto_and_off_a_block)


func _onto_and_off_a_block():
	add_ground()
	add_span(Vector3(1.5, 0, -2), Vector3(4, 1, 2))
	await ticks()
	for jumps_off in [false, true]:
		var box := add_driven(BOX)
		box.move_input = Vector2.RIGHT
		tap(box)
		drive_to_landing(box)
		check_near(feet(box).y, 1.0, 0.002, about(box))
		if jumps_off:
			drive(box, 15)
			tap(box)
		while box.is_grounded():
			drive(box, 1)
		for n in range(1, 10):
			drive(box, 1)
			var expected := parabola(BOX, (n + 1) * TICK) if jumps_off else -32.0 * pow(n * TICK, 2)
			check_near(feet(box).y, 1.0 + expected, 0.002, about(box, n))
		drive_to_landing(box)
		check_near(feet(box).y, 0.0, 0.002, about(box))


func test_stops_at_a_thin_wall_and_slides_along_it():
	await in_every_build(_against_a_wall)


func _against_a_wall():
	add_ground()
	add_span(Vector3(10, 0, -30), Vector3(10.05, 3, 30))
	await ticks()
	var fast := add_driven(BOX, Vector3.ZERO, {"walk_speed": 100.0})
	var slanted := add_driven(BOX, Vector3(9, 0, 0))
	var turned := add_driven(BOX, Vector3(8, 0, 0), {"rotation_degrees": Vector3(0, 45, 0)})
	for box in [fast, slanted, turned]:
		box.move_input = Vector2.ONE if box == slanted else Vector2.RIGHT
		drive(box, 60)
	check_near(feet(fast), Vector3(9.5, 0, 0), 0.003, about(fast))
	check_near(feet(slanted), Vector3(9.5, 0, 5.0 / sqrt(2.0)), 0.005, about(slanted))
	check_near(feet(turned), Vector3(10.0 - sqrt(0.5), 0, 0), 0.005, about(turned))


func test_jumps_from_its_rim_and_climbs_out_of_the_floor():
	await in_every_build(_rim_and_floor)


func _rim_and_floor():
	add_span(Vector3(-10, -1, -5), Vector3(0, 0, 5))
	await ticks()
	var on_rim := add_driven(BOX, Vector3(0.48, 0, 0))
	drive(on_rim, 10)
	var rim := feet(on_rim).y
	tap(on_rim)
	check_near(drive_to_landing(on_rim) - rim, 2.0, 0.003, about(on_rim))
	var sunk := add_driven(BOX, Vector3(-5, -0.49, 0))
	check_near(feet(sunk), Vector3(-5, 0, 0), 0.002, about(sunk))
	check(sunk.is_grounded(), about(sunk))
	var hovering := add_driven(BOX, Vector3(-5, 0.09, 0))
	check(hovering.is_grounded(), "within ground_tolerance")


func test_rests_on_an_obstacle_but_cannot_jump_from_it():
	add_box(Vector3(4, 1, 4), Vector3(0, -0.5, 0), Vector3.ZERO, 2)
	var box := add_driven(BOX, Vector3(0, 1, 0), {"obstacle_mask": 2})
	drive(box, 60)
	tap(box)
	box.move_input = Vector2.RIGHT
	drive(box, 12)
	check_near(feet(box), Vector3(1, 0, 0), 0.003)
	check(not box.is_grounded())


func test_own_child_collider_never_blocks_it():
	add_floor()
	var box := add_mover(BOX)
	add_box(Vector3.ONE, Vector3.ZERO).reparent(box, false)
	add_box(Vector3.ONE, Vector3(1.05, 0, 0)).reparent(box, false)
	box.move_input = Vector2.RIGHT
	await ticks(60)
	check_near(feet(box), Vector3(5, 0, 0), 0.003)


func test_height_and_duration_shape_the_arc():
	add_floor()
	var box := add_driven(BOX, Vector3.ZERO, {"jump_duration": 1.5, "jump_height": 0.75})
	tap(box)
	drive(box, 45)
	check_near(feet(box).y, 0.75, 0.002)
	drive(box, 44)
	check(not box.is_grounded())
	drive(box, 1)
	check(box.is_grounded())
