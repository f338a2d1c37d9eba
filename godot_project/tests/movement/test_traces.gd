extends "res://tests/movement/mover_case.gd"
## Golden traces: where each collider goes on fixed courses, and what it announces. They show what
## a change to collision does, not that it is right. After a change that is meant, record them anew
## with `LIGHTFOOT_TRACES=$PWD/godot_project/tests/movement/traces cargo xtask test test_traces`.

const LENGTH := 240
const TICKS_A_ROW := 20
## Rounding differs between machines.
const TOLERANCE := 0.005

var _platform: Node3D


func test_stairs():
	add_ground()
	add_stairs(8, 0.2, 0.3, 4.0)
	await _check_course("stairs")


func test_slopes():
	add_ground()
	add_ramp(Vector3.ZERO, 30, 3)
	add_ramp(Vector3(3, 0, 0).rotated(Vector3.BACK, deg_to_rad(30)), -15, 6)
	add_ramp(Vector3(9, 0, 0), 60, 6)
	await _check_course("slopes")


func test_platform():
	_platform = add_box(Vector3(30, 1, 30), Vector3.ZERO)
	await _check_course("platform")


func test_clutter():
	add_ground()
	add_block(Vector3(1, 0.5, 3), Vector3(0.5, 0, 0), Vector3(0, 25, 0))
	add_block(Vector3(2, 1, 3), Vector3(2.5, 0, 0.5), Vector3(10, 50, 20))
	add_block(Vector3(2, 0.3, 4), Vector3(4, 2.6, 0))
	add_block(Vector3(0.3, 6, 9), Vector3(7, 0, 0), Vector3(0, 20, 10))
	await _check_course("clutter")


func _check_course(course: String):
	await ticks()
	var rows: PackedStringArray = []
	for hull in hulls() + [null]:
		rows.append_array(_trace(hull))
	var file := "%s-%s.tsv" % [course, "jolt" if is_jolt() else "godot"]
	var folder := OS.get_environment("LIGHTFOOT_TRACES")
	if folder:
		FileAccess.open(folder.path_join(file), FileAccess.WRITE).store_line("\n".join(rows))
	else:
		folder = "res://tests/movement/traces"
	var golden := FileAccess.get_file_as_string(folder.path_join(file)).split("\n", false)
	check_eq(rows.size(), golden.size())
	for index in mini(rows.size(), golden.size()):
		var cells := [rows[index].split("\t"), golden[index].split("\t")]
		check_near(_place(cells[0]), _place(cells[1]), TOLERANCE, rows[index])
		check_eq(cells[0][5], cells[1][5], rows[index])


## Out with a jump, and back on foot. A row has the collider, the tick, the place and the signals.
func _trace(hull: Shape3D) -> PackedStringArray:
	_place_platform(0)
	var settings := {"walk_speed": 4.3, "step_height": 0.35, "turn_to_movement": false}
	var mover := add_driven(BODIES[1] if hull else "ArcJumpMover", Vector3.LEFT, settings, hull)
	var seen := watch(mover)
	var rows: PackedStringArray = []
	for n in range(1, LENGTH + 1):
		_place_platform(n)
		mover.move_input = Vector2(1, 0.1) if n <= 140 else Vector2(-1, -0.05)
		mover.jump_input = n in range(60, 80)
		drive(mover, 1)
		if n % TICKS_A_ROW == 0:
			var at := feet(mover)
			var news := " ".join(seen.names()) if seen.names() else "-"
			var label := hull.get_class() if hull else "ArcJumpMover"
			rows.append("%s\t%d\t%.3f\t%.3f\t%.3f\t%s" % [label, n, at.x, at.y, at.z, news])
			seen.clear()
	mover.free()
	return rows


func _place_platform(n: int):
	if _platform:
		var shift := Vector3(sin(n * 0.03), 0.4 * sin(n * 0.05) - 0.5, 0)
		_platform.transform = Transform3D(Basis(Vector3.UP, n * 0.005), shift)
		_platform.force_update_transform()


func _place(cells: PackedStringArray) -> Vector3:
	return Vector3(float(cells[2]), float(cells[3]), float(cells[4]))
