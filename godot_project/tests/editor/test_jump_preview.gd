extends "res://tests/editor/editor_case.gd"

const Movers := preload("res://tests/editor/previewed_movers.gd")
const ONE_PHYSICS_ENGINE := true
const CENTIMETRE := 0.01

var _lines: PackedVector3Array
var _captions: Array


func test_each_arc_is_within_a_centimetre_of_the_jump_in_the_game():
	var drawings := (await run_in_editor("arcs")).lines_after("@drawn")
	check_eq(drawings.size(), Movers.CASES.size())
	add_floor()
	for index in drawings.size():
		var drawn: Array = Marshalls.base64_to_variant(drawings[index])
		_lines = drawn[0]
		_captions = drawn[1]
		var mover := Movers.build(index)
		Movers.tune(mover, index)
		mover.auto_step = false
		mover.use_input_actions = false
		add_child(mover)
		await ticks()
		_compare("full", _jump(mover, true))
		if mover.get("release_factor") not in [null, 1.0]:
			_compare("tap", _jump(mover, false))
		if mover is DoubleJumpCharacter:
			_compare("earliest", _jump(mover, true, func(): return mover.can_double_jump()))
			_compare("latest", _jump(mover, true, _is_last_chance.bind(mover)))
		mover.free()


## The feet after each tick of a running jump, moved to start where the preview does.
func _jump(mover: Node3D, is_held: bool, presses := func(): return false) -> Array[Vector3]:
	mover.teleport(Movers.PLACE + Vector3.UP)
	mover.jump_input = false
	mover.steer(Vector3.FORWARD.rotated(Vector3.UP, Movers.YAW))
	for _each in 60:
		mover.step(1.0 / 60.0)
	var start := mover.position
	var path: Array[Vector3] = []
	while path.is_empty() or not mover.is_grounded():
		if path.is_empty() or presses.call():
			mover.jump_input = false
			mover.jump_input = true
			mover.jump_input = is_held
		mover.step(1.0 / 60.0)
		path.append(mover.position - start + Movers.PLACE)
	return path


func _is_last_chance(mover: DoubleJumpCharacter) -> bool:
	if not mover.can_double_jump():
		return false
	var now := mover.capture_snapshot()
	mover.step(1.0 / 60.0)
	var is_last := not mover.can_double_jump()
	mover.restore_snapshot(now)
	return is_last


func _compare(arc: String, path: Array[Vector3]) -> void:
	var worst := 0.0
	var height := 0.0
	var last := 0.0
	# The height is that of the last rise. On its last tick the mover lands, and walks on.
	for point in path.slice(0, -1):
		worst = maxf(worst, _distance_to_lines(point))
		height = maxf(height, point.y) if point.y <= last else point.y
		last = point.y
	print("%s: %.1f mm from the preview" % [arc, worst * 1000.0])
	check_near(worst, 0.0, CENTIMETRE, arc)
	var index := _captions.find_custom(func(text): return text.begins_with(arc))
	if check(index >= 0, "%s is among %s" % [arc, _captions]):
		check_near(float(_captions[index].get_slice(" ", 1)), height, CENTIMETRE, arc)
		var reach := float(_captions[index + 1].get_slice(" ", 0))
		var ends := path.slice(-2).map(
			func(at): return ((at - Movers.PLACE) * Vector3(1, 0, 1)).length()
		)
		check_near(reach, clampf(reach, ends[0], ends[1]), CENTIMETRE, arc + "'s reach")


func _distance_to_lines(point: Vector3) -> float:
	var least := INF
	for index in range(0, _lines.size(), 2):
		var on_line := Geometry3D.get_closest_point_to_segment(
			point, _lines[index], _lines[index + 1]
		)
		least = minf(least, on_line.distance_to(point))
	return least
