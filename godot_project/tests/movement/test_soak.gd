extends "res://tests/movement/mover_case.gd"
## Random input over random obstacle courses. Each course has a seed of its own, so
## `cargo xtask test soak --seed N` starts at the one that a failure names.

const TICKS_A_COURSE := 500
const YARD := 7.0
## A mover may press this far into a surface.
const SLACK := 0.03
## A cylinder cast deep into a wall, a box with only walls in its contacts, a box in a funnel,
## a box that would stand up through a thin ceiling, and a pinched one that would sink.
const HARD_SEEDS := [9793, 9959, 20922, 60078, 61424]

var random := RandomNumberGenerator.new()


func test_no_mover_ends_inside_geometry_stuck_or_nan():
	var total := 1_000_000 if is_long() else 100_000
	tick_limit = total
	var failures := 0
	for course in total / TICKS_A_COURSE:
		failures += int(not await _passes_course(run_seed() + course))
		if failures == 10:
			return


func test_courses_that_meet_the_engines_blind_spots():
	for course_seed in HARD_SEEDS:
		await _passes_course(course_seed)


func _passes_course(course_seed: int) -> bool:
	random.seed = course_seed
	_build_course()
	await ticks()
	var mover := _add_random_mover()
	var problem := _run(mover)
	var what := "seed %d: %s at %s" % [course_seed, about(mover, problem), mover.position]
	clear()
	return check(problem == "", what)


func _build_course():
	build = Build.values()[random.randi() % 3]
	add_span(Vector3(-YARD - 1, -1, -YARD - 1), Vector3(YARD + 1, 0, YARD + 1))
	for side in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		add_block(Vector3(16, 60, 16) - side.abs() * 15.9, side * YARD + Vector3.UP * 29)
	for _each in 14:
		var at := Vector3(_between(-6, 6), 0, _between(-6, 6))
		var yaw := Vector3(0, _between(0, 360) if random.randf() < 0.7 else 0.0, 0)
		var size := Vector3(_between(0.05, 4), _between(0.05, 3), _between(0.5, 4))
		match random.randi() % 5:
			0:
				add_block(size, at + Vector3.UP * size.y / 2, yaw)
			1:
				add_block(size, at, yaw + Vector3(_between(-80, 80), 0, _between(-80, 80)))
			2:
				add_block(Vector3(size.z, 0.3, size.z), at + Vector3.UP * _between(1, 3), yaw)
			3:
				add_block(Vector3(5, 0.4, size.z), at, yaw + Vector3(0, 0, _between(10, 70)))
			4:
				var riser := _between(0.1, 0.45)
				for index in 4:
					var ahead := Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(yaw.y)) * index * 0.3
					add_block(Vector3(2, riser * 2 * (index + 1), 2), at + ahead, yaw)


func _add_random_mover() -> Node3D:
	var kind: String = MOVERS[random.randi() % 3]
	var settings := {
		"walk_speed": [1.5, 5.0, 12.0][random.randi() % 3],
		"step_height": [0.0, 0.35, 0.35, 0.5][random.randi() % 4],
		"acceleration_time": [0.0, 0.2][random.randi() % 2],
		"turn_to_movement": random.randf() < 0.5,
	}
	if kind != "ArcJumpMover":
		settings["air_height_scale"] = [1.0, 0.6][random.randi() % 2]
		settings["floor_stop_on_slope"] = random.seed % 7 != 0
		settings["floor_block_on_wall"] = random.seed % 11 != 0
	return add_driven(kind, Vector3(0, 5, 0), settings, hulls()[random.randi() % 3])


## Returns what went wrong, if anything did.
func _run(mover: Node3D) -> String:
	var hanging := 0
	for n in TICKS_A_COURSE:
		_press_at_random(mover)
		var before := _core(mover)
		drive(mover, 1)
		hanging = hanging + 1 if not mover.is_grounded() and _core(mover) == before else 0
		var problem := "is stuck in the air" if hanging > 30 else _inspect(mover, before)
		if problem:
			return "%s on tick %d" % [problem, n]
	return "" if _can_move(mover) else "is stuck"


func _press_at_random(mover: Node3D):
	if random.randf() < 0.04:
		mover.move_input = Vector2.from_angle(_between(0, TAU)) * float(random.randf() < 0.9)
	if random.randf() < 0.04:
		mover.jump_input = not mover.jump_input
	if random.randf() < 0.01 and mover is CharacterBody3D:
		mover.crouch_input = random.randf() < 0.4
		mover.sprint_input = random.randf() < 0.3
	if random.randf() < 0.002:
		mover.launch(Vector3(_between(-30, 30), _between(-20, 8), _between(-30, 30)), 0.2)


func _inspect(mover: Node3D, before: Vector3) -> String:
	if not (mover.transform.is_finite() and mover.velocity.is_finite()):
		return "is NaN"
	if mover is CharacterBody3D and mover.is_on_floor() != mover.is_grounded():
		return "disagrees with is_on_floor()"
	var space := get_world_3d().direct_space_state
	if space.intersect_ray(PhysicsRayQueryParameters3D.create(before, _core(mover), 1)):
		return "went through geometry"
	var query := PhysicsShapeQueryParameters3D.new()
	query.collision_mask = 1
	query.shape = _shrunk(mover)
	query.transform = Transform3D(mover.basis, _core(mover))
	return "is inside geometry" if space.intersect_shape(query, 1) else ""


## Whether some way out, a jump included, takes it anywhere.
func _can_move(mover: Node3D) -> bool:
	var start := mover.position
	for way in 8:
		mover.move_input = Vector2.from_angle(way * TAU / 8)
		for n in 30:
			mover.jump_input = n > 10
			drive(mover, 1)
			if mover.position.distance_to(start) > 0.2:
				return true
	return false


func _core(mover: Node3D) -> Vector3:
	return mover.get_child(0).global_position if mover is CharacterBody3D else mover.position


func _shrunk(mover: Node3D) -> Shape3D:
	var shape: Shape3D = BoxShape3D.new()
	if mover is CharacterBody3D:
		shape = mover.get_child(0).shape.duplicate()
	if shape is BoxShape3D:
		shape.size -= Vector3.ONE * 2 * SLACK
	else:
		shape.radius -= SLACK
		shape.height -= 2 * SLACK
	return shape


func _between(low: float, high: float) -> float:
	return random.randf_range(low, high)
