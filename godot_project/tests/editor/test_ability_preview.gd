extends "res://tests/editor/editor_case.gd"

const Movers := preload("res://tests/editor/previewed_movers.gd")
const ONE_PHYSICS_ENGINE := true
## A caption is rounded to centimetres, and a collider keeps a skin.
const MARGIN := 0.015
const TICK := 1.0 / 60.0


func test_drawings_have_their_closed_forms_and_ledges_are_those_caught_in_the_game():
	var drawings := (await run_in_editor("abilities")).lines_after("@ledges")
	check_eq(drawings.size(), Movers.CASES.size())
	add_floor()
	for index in drawings.size():
		var heights: Array = JSON.parse_string(drawings[index])
		await _compare(index, heights[0], false)
		check_eq(heights[1] > 0.0, Movers.CASES[index][0] == "DoubleJumpCharacter")
		if heights[1] > 0.0:
			await _compare(index, heights[1], true)


func _compare(index: int, height: float, jumps_in_air: bool) -> void:
	var what := "%s at %s m" % [Movers.CASES[index], height]
	check(await _catches(index, height - MARGIN, jumps_in_air), "it catches just under: " + what)
	check(not await _catches(index, height + MARGIN, jumps_in_air), "it misses just over: " + what)


## Whether some timing of its air jumps gets the mover a hold on a wall of this height.
func _catches(index: int, height: float, jumps_in_air: bool) -> bool:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(6.0, height, 2.0)
	var wall := StaticBody3D.new()
	wall.add_child(shape)
	wall.position = Movers.PLACE + Vector3(0.0, height / 2.0, -1.6)
	var mover := Movers.build(index)
	Movers.tune(mover, index)
	mover.rotation = Vector3.ZERO
	mover.auto_step = false
	mover.use_input_actions = false
	var grab := LightfootLedgeGrab.new()
	mover.add_child(grab)
	add_child(wall)
	add_child(mover)
	await ticks(2)
	var waits := range(1, 60) if jumps_in_air else [INF]
	var is_caught := waits.any(func(wait): return _jump(mover, grab, wait))
	mover.free()
	wall.free()
	return is_caught


## Each air jump is made as soon as it can be, once `wait` ticks have passed since the last jump.
func _jump(mover: Node3D, grab: LightfootLedgeGrab, wait: float) -> bool:
	mover.teleport(Movers.PLACE + Vector3.UP)
	mover.jump_input = false
	mover.steer(Vector3.FORWARD)
	for _each in 5:
		mover.step(TICK)
	var age := -1
	while (age < 0 or not mover.is_grounded()) and not grab.active:
		if age < 0 or age >= wait and mover.can_double_jump():
			mover.jump_input = false
			mover.jump_input = true
			age = 0
		mover.step(TICK)
		age += 1
	return grab.active
