extends "res://tests/route/route_case.gd"
## The finder and the level check give one answer: to what a goal is, and to what ends a run.

const LevelCheck := preload("res://addons/lightfoot/level_check/level_check.gd")
const KIT := "res://addons/lightfoot/kit/"


func test_a_marker_behind_a_thin_wall_is_not_reached():
	lane(-1, 8)
	block(Vector3(5, 0, -9), Vector3(5.1, 9, 9), "Wall")
	exit_at(5.3)
	await check_not_found()
	var route := await _walk(90)
	check(not (await _check(route)).passed())
	level.get_node(^"Exit").position = Vector3(5.1, 0.5, 0)
	check(not (await _check(route)).passed(), "it hangs on the far face")
	level.get_node(^"Exit").position.x = 5.0
	check((await _check(route)).passed(), "it hangs on the near face")


func test_a_mesh_hides_a_marker_whichever_way_it_faces():
	lane(-1, 8)
	exit_at(5.3)
	var route := await _walk(55)
	check((await _check(route)).passed())
	var corners := PackedVector3Array([Vector3(0, -9, -9), Vector3(0, -9, 9), Vector3(0, 9, 0)])
	var mesh := ConcavePolygonShape3D.new()
	var wall: Node = put(StaticBody3D.new(), "Wall", Vector3.RIGHT * 5.1)
	put(CollisionShape3D.new(), "Shape", Vector3.ZERO, {shape = mesh}, wall)
	for _side in 2:
		corners.reverse()
		mesh.set_faces(corners)
		check_eq((await _check(route)).goal_tick, 0)


func test_a_marker_on_a_pillar_is_reached_only_from_its_top():
	lane(-1, 8)
	block(Vector3(5, 0, -0.15), Vector3(5.3, 0.8, 0.15), "Pillar")
	exit_at(5.0, 0.8)
	await check_not_found({without = ["jump"]})
	check(not (await _check(await _walk(90))).passed())
	await check_found({without = []})


func test_a_marker_at_the_top_of_stairs_is_reached_from_the_stairs():
	lane(-1, 3)
	for step in 5:
		lane(3 + 0.3 * step, 8, 0.2 * (step + 1))
	exit_at(4.4, 1.0)
	var goal := await check_found({without = ["jump"]})
	check(goal.replay.get_checkpoints()[-1].y < 0.7, "it ends as soon as it is within a metre")


func test_a_goal_is_not_hidden_by_its_own_body_or_one_that_holds_it():
	lane(-1, 8)
	block(Vector3(5, 0, -0.3), Vector3(5.6, 0.6, 0.3), "Exit")
	var route := await _walk(90)
	check((await _check(route)).passed())
	level.get_node(^"Exit").name = "Chest"
	exit_at(5.3, 0.3)
	check((await _check(route)).passed())


func test_a_player_whom_the_kits_guard_catches_does_not_pass():
	lane(-1, 12)
	exit_at(11)
	block(Vector3(-1, 2.3, -1), Vector3(12, 3, 1), "Ceiling")
	var route := await _walk(140)
	var settings := {rotation_degrees = Vector3(0, 90, 0), walk_speed = 0.01, catch_distance = 3.0}
	put(load(KIT + "guard.tscn").instantiate(), "Guard", Vector3(11.6, 0, 0), settings)
	await check_not_found({patience = 2.0})
	check_report("Guard caught the player")
	await search({expect_unreachable = true})
	check_eq(report.exit_code, 2, "a better dodge may exist")
	var checked := await _check(route, {allow_spotted = true})
	check(checked.caught_tick > 0 and not checked.passed() and not checked.route_holds())


func test_a_fall_below_the_kit_players_lowest_height_is_no_route():
	player.free()
	put(load(KIT + "player.tscn").instantiate(), "Player", Vector3.ZERO, {lowest_height = -4.0})
	block(Vector3(-1, -1, -1), Vector3(2, 0, 1))
	block(Vector3(2, -7, -1), Vector3(9, -6, 1))
	exit_at(5, -6.0)
	await check_not_found({patience = 1.0, without = ["Dash", "WallJump", "LedgeGrab"]})
	level.get_node(^"Player").lowest_height = -8.0
	var route: LightfootReplay = (await check_found()).replay
	level.get_node(^"Player").lowest_height = -4.0
	level.get_node(^"Player").restarts_level = false
	check("fell below" in (await _check(route)).lines()[0])


func test_controls_that_are_taken_for_good_end_the_run():
	gap(0.0)
	var route := await _walk(100)
	var take_away := func(copy: Node, seconds: float):
		await ticks(20)
		copy.get_node(^"Player").use_input_actions = false
		await ticks(int(seconds * 60))
		if is_instance_valid(copy):
			copy.get_node(^"Player").use_input_actions = true
	check((await _check(route, {}, take_away.bind(0.2))).passed(), "a short cutscene")
	var checked := await _check(route, {}, take_away.bind(1.5))
	check("controls" in checked.lines()[0] and not checked.passed(), checked.lines()[0])
	await ticks(30)


func test_unseen_fails_for_a_guard_who_only_grows_suspicious():
	gap(0.0)
	var route := await _walk(100)
	var settings := {view_distance = 9.0, view_angle = 70.0, time_to_spot_player = 2.0}
	put(GuardVision.new(), "Sentry", Vector3(4, 0.9, 4), settings)
	check((await _check(route)).passed())
	var checked := await _check(route, {unseen = true})
	check(checked.route_holds() and not checked.passed())
	check("Sentry was no longer calm" in "".join(checked.lines()))


func test_an_area_to_avoid_kills_unless_it_has_been_switched_off():
	gap(0.0)
	var route := await _walk(100)
	block(Vector3(4, 0, -1), Vector3(5, 9, 1), "Fire", Area3D.new()).add_to_group(&"fire", true)
	var checked := await _check(route, {avoid_groups = ["fire"]})
	check_near(checked.lethal_tick, (4.0 - RADIUS) / SPEED * 60.0, 1.5)
	var put_out := func(copy: Node):
		await ticks(10)
		copy.get_node(^"Fire").monitoring = false
	check((await _check(route, {avoid_groups = ["fire"]}, put_out)).passed())
	var remove := func(copy: Node):
		await ticks(10)
		copy.get_node(^"Fire").free()
	check((await _check(route, {avoid_groups = ["fire"]}, remove)).passed())


func test_the_check_plays_todays_player():
	gap(0.0)
	put(scripted(LightfootAbility, "boots.gd"), "Boots", Vector3.ZERO, {}, player)
	for wait in [0, 10]:
		var route := await _walk(100, wait)
		check((await _check(route)).passed())
		var retune := func(copy: Node): copy.get_node(^"Player/Boots").boost = 0.5
		check((await _check(route, {}, retune)).diverged_tick > 0, "a slower ability")
	block(Vector3(4, 2, -1), Vector3(5, 3, 1), "Lintel")
	var grow := func(copy: Node): copy.get_node(^"Player").scale *= 1.3
	check((await _check(await _walk(100), {}, grow)).diverged_tick > 0, "a taller player")


func test_a_second_check_cannot_start_on_a_busy_node():
	gap(0.0)
	var route := await _walk(10)
	var copy := packed().instantiate()
	var checker := LevelCheck.new()
	expect_error("needs the node to be in a running game's scene tree")
	check_eq(checker.start(copy.get_node(^"Player"), route), ERR_UNCONFIGURED)
	add_child(copy)
	copy.add_child(checker)
	check_eq((await checker.run(copy, route)).exit_code(), 2, "the level is no mover")
	check_eq(checker.start(copy.get_node(^"Player"), route), OK)
	expect_error("while a check is running")
	check_eq(await checker.run(copy.get_node(^"Player"), route), null)
	checker.finished.connect(func(_report): copy.free())
	await ticks(15)
	check(not is_instance_valid(checker), "a handler may free its level")


## Records a walk along +X, that starts after `wait` ticks.
func _walk(count: int, wait := 0) -> LightfootReplay:
	var copy := packed().instantiate()
	var recorder := LightfootRecorder.new()
	copy.get_node(^"Player").add_child(recorder)
	copy.get_node(^"Player").use_input_actions = false
	add_child(copy)
	await ticks(wait)
	recorder.record()
	copy.get_node(^"Player").move_input = Vector2.RIGHT
	await ticks(count)
	recorder.stop()
	var route := recorder.replay
	copy.free()
	return route


## `meddle` gets the running level, just before the check starts.
func _check(route: LightfootReplay, settings := {}, meddle := Callable()) -> LightfootCheckReport:
	var copy := packed().instantiate()
	var checker := LevelCheck.new()
	add_child(copy)
	add_child(checker)
	await ticks(route.start_tick)
	checker.goal = copy.get_node(^"Exit")
	for key in settings:
		checker.set(key, settings[key])
	if meddle.is_valid():
		meddle.call(copy)
	var checked := await checker.run(copy.get_node(^"Player"), route)
	print("\n".join(checked.lines()))
	await ticks()
	checker.free()
	copy.free()
	return checked
