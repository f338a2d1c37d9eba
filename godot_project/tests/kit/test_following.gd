extends "res://tests/kit/kit_case.gd"
## The kit's guard follows over each kind of obstacle. With --long, each is built in every way,
## and the crowd is of ten.

const Course := preload("res://tests/kit/course.gd")

var course: Course
var guard: Guard
var player: Node3D


func before_each():
	await super()
	yard.clear_floor()
	tick_limit = 100_000


## He is called to where the player is, as a colleague would call him.
func set_up(kind: String, build := Course.Build.BOXES, degrees := 0.0, has_mesh := false):
	for node in [guard, player, course]:
		if is_instance_valid(node):
			node.free()
	course = Course.new(kind, build, degrees)
	yard.add_child(course)
	await ticks(2)
	if has_mesh:
		course.bake()
	guard = yard.add("guard", course.post, degrees)
	player = yard.add("player", course.refuge)
	await ticks(2)
	guard.vision.raise_alert(course.refuge)


func check_in_each_build(kind: String, checks: Callable):
	var turn: int = Course.KINDS.keys().find(kind)
	var builds := range(8) if is_long() else [turn * 3 % 8]
	for way: int in builds:
		await set_up(kind, way % 4, 17.0 + 41.0 * way + 13.0 * turn, way >= 4)
		await checks.call("%s, %s, baked: %s" % [kind, Course.Build.keys()[way % 4], way >= 4])


func check_caught_by_hand(what: String):
	var shots := watch(guard.get_node("Crossbow"), ["shot"])
	await until(func(): return player.is_caught, 20, "the catch on " + what)
	check_eq(shots.names(), [], what)
	check(guard.position.distance_to(player.position) < 1.6, what)


func lose_the_player():
	guard.get_node("Search").enabled = false
	guard.look_around_time = 0.0
	guard.vision.search_time = 0.5
	player.free()
	await until_task(guard, Guard.Task.PATROL, 40)


func check_there_and_back(what: String):
	await check_caught_by_hand(what)
	await lose_the_player()
	check_near(guard.position, course.post, 0.4, "home from " + what)


func test_he_jumps_a_gap_and_comes_back():
	await check_in_each_build("gap", check_there_and_back)


func test_he_climbs_a_stack_of_crates_and_comes_back():
	await check_in_each_build("crates", check_there_and_back)


func test_he_pulls_himself_up_a_ledge_and_comes_back():
	await check_in_each_build("ledge", check_there_and_back)


func test_he_climbs_a_ladder_and_comes_back():
	await check_in_each_build("ladder", check_there_and_back)


func test_after_a_drop_with_no_way_back_he_stands_guard_below():
	var checks := func(what):
		await check_caught_by_hand(what)
		await lose_the_player()
		var place := guard.position
		await ticks(60)
		check_near(guard.position, place.slide(Vector3.UP), 0.2, what)
	await check_in_each_build("drop", checks)


func test_he_goes_home_once_there_is_a_way_back():
	await set_up("drop")
	await check_caught_by_hand("the drop")
	await lose_the_player()
	yard.add_block(Vector3(2, 2.3, 2), Vector3(3, 1.15, 0))
	await until_at(guard, course.post, 25)


func test_he_shoots_at_a_roof_that_only_the_thief_can_reach():
	var checks := func(what):
		var shots := watch(guard.get_node("Crossbow"), ["shot"])
		await until(func(): return player.is_caught, 10, "the catch on " + what)
		check_eq(shots.args("shot"), [[player]], what)
		check_near(guard.position.y, 0.0, 0.01, what)
	await check_in_each_build("roof", checks)


func test_the_thief_can_get_on_that_roof():
	await set_up("roof")
	guard.free()
	player.use_input_actions = false
	player.teleport(Vector3(0, 0, -5.5))
	await ticks(5)
	player.steer(Vector3.FORWARD)
	player.get_node("WallJump").enabled = false
	player.get_node("LedgeGrab").auto_climb = true
	for is_held in [true, false, true]:
		player.jump_input = is_held
		await ticks(22 if is_held else 1)
	await until(func(): return player.position.y > 4.1 and player.is_grounded(), 2, "the roof")


func test_a_crowd_gets_up_one_ladder():
	await set_up("ladder")
	player.teleport(Vector3(0, 500, 0))
	player.auto_step = false
	var guards := [guard]
	for index in 9 if is_long() else 3:
		guards.append(yard.add("guard", Vector3(index % 5 - 2, 0, 1.5 + int(index / 5.0))))
	await ticks(2)
	for index in guards.size():
		var place := Vector3((index % 5 - 2) * 1.5, 5, -12 + 2 * int(index / 5.0))
		guards[index].patrol = yard.add_path([place])
		guards[index].vision.forget_all()
	var is_up := func(each): return each.position.y > 4.9 and each.is_grounded()
	await until(func(): return guards.all(is_up), 90, "all on the roof")


func test_he_gets_home_whatever_becomes_of_the_target_while_he_is_in_the_air():
	var fates := {
		freed = func(): player.free(),
		dead = func(): player.remove_from_group("player"),
		teleported = func(): player.teleport(Vector3(500, 0, 0)),
	}
	for fate in fates:
		await set_up("gap")
		guard.get_node("Search").give_up_time = 1.0
		guard.vision.search_time = 1.0
		guard.look_around_time = 0.0
		await until(func(): return guard.position.z < -4.5, 6, "the jump")
		fates[fate].call()
		await until_task(guard, Guard.Task.PATROL, 30)
		check_near(guard.position, course.post, 0.4, fate)


func test_he_lands_and_goes_on_when_a_crate_is_taken_from_under_his_jump():
	await set_up("crates")
	await until(func(): return guard.position.y > 0.5, 6, "the jump")
	course.get_child(1).free()
	await check_caught_by_hand("the crates that are left")


func test_without_his_leaps_he_keeps_to_the_ground():
	await set_up("crates")
	guard.get_node("Navigator").without = ["jump"]
	guard.get_node("Navigator").max_drop = 1.0
	for part in ["Climb", "LedgeGrab", "Crossbow", "Search"]:
		guard.get_node(part).enabled = false
	var highest := 0.0
	for _each in 480:
		await ticks()
		highest = maxf(highest, guard.position.y)
	check(highest < 0.1 and not player.is_caught, "he was %s m up" % highest)
	check(guard.position.z < -2.0, "he comes as near as he can")


func test_he_plays_a_clip_for_each_way_of_moving():
	var played := {}
	for kind in ["gap", "ledge", "ladder", "roof"]:
		await set_up(kind)
		var mixer: AnimationPlayer = guard.get_node("Watchman/AnimationPlayer")
		mixer.current_animation_changed.connect(func(clip): played[clip] = true)
		await until(func(): return player.is_caught, 20, "the catch")
	for clip in ["Run", "Jump", "Hang", "Climb", "Aim"]:
		check(clip in played, clip)
