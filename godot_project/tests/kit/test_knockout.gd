extends "res://tests/kit/kit_case.gd"
## The player crouches just behind a guard who stands at the origin.

var guard: Guard
var knockout: Node3D
var player: Node3D


func before_each():
	await super()
	guard = yard.add("guard")
	knockout = guard.get_node("Knockout")
	player = yard.add("player", Vector3(0, 0, 1.5))
	player.use_input_actions = false
	player.crouch_input = true
	await ticks(10)


func use():
	for is_pressed in [true, false]:
		player.get_node("Use").pressed = is_pressed
		await ticks(3)


func walk_to(place: Vector3):
	while (place - player.position).slide(Vector3.UP).length() > 0.15:
		player.steer((place - player.position).slide(Vector3.UP).normalized())
		await ticks()
	player.steer(Vector3.ZERO)
	await ticks(8)


func take_him_down_and_lift_him():
	await use()
	await use()
	check_eq(knockout.carrier, player)


func test_use_from_behind_takes_him_down():
	await use()
	check(knockout.is_down and not guard.vision.enabled)
	await ticks(50)
	check_eq(Lightfoot.get_light_level(Vector3(0, 1, -3), yard), 0.0, "his lantern")
	check(guard.get_node("Watchman/Hips/Head").global_position.y < 0.5, "he lies")
	await walk_to(Vector3(0, 0, -3))
	check_near(guard.position, Vector3.ZERO, 0.01, "the player walks over him")
	check(not player.is_caught)


func test_use_from_the_front_or_in_a_chase_does_not():
	player.teleport(Vector3(0, 0, -1.5))
	player.get_node("Use").aim = Vector3.BACK
	await use()
	check(not knockout.is_down, "from the front")
	guard.catch_distance = 0.1
	await until_task(guard, Guard.Task.CHASE, 2)
	player.teleport(guard.to_global(Vector3(0, 0, 1.2)))
	player.get_node("Use").aim = -guard.global_basis.z
	await use()
	check(not knockout.is_down, "in a chase")


func test_the_body_is_carried_and_dropped():
	await take_him_down_and_lift_him()
	await walk_to(Vector3(4, 0, 2))
	check_near(guard.position.slide(Vector3.UP), player.position.slide(Vector3.UP), 0.3)
	check(guard.position.y > 0.3, "he is off the floor")
	await use()
	check(not knockout.carrier and not player.get_node("Use").carried)
	await walk_to(Vector3(7, 0, 2))
	check_near(guard.position, Vector3(4, 0, 2), 0.3)


func test_a_colleague_who_finds_him_wakes_him():
	await use()
	player.teleport(Vector3(-19, 0, 19))
	var colleague = yard.add("guard", Vector3(0, 0, 7))
	await until(func(): return not knockout.is_down, 6, "the waking")
	check(colleague.position.distance_to(guard.position) < 2.0)
	await until_task(guard, Guard.Task.SEARCH, 2)
	await ticks(30)
	check(guard.vision.enabled and not guard.is_crouching() and guard.vision.spot_light.visible)


func test_cover_hides_the_body():
	var grass := yard.add_area(LightfootCover.new(), Vector3.ONE, Vector3(4, 0, 2))
	grass.crouch_only = true
	await take_him_down_and_lift_him()
	await walk_to(Vector3(4, 0, 2))
	await use()
	player.teleport(Vector3(-19, 0, 19))
	var colleague = yard.add("guard", Vector3(4, 0, 8))
	await ticks(90)
	check_eq(colleague.task, Guard.Task.PATROL)
	grass.free()
	await until_task(colleague, Guard.Task.INVESTIGATE, 1)


func test_he_wakes_after_wake_time_but_not_on_a_shoulder():
	knockout.wake_time = 1.0
	await take_him_down_and_lift_him()
	await ticks(90)
	check(knockout.is_down)
	await use()
	await until(func(): return not knockout.is_down, 1.1, "the waking")


func test_a_save_holds_a_body_that_is_carried():
	var standing := Lightfoot.capture_level(yard)
	await take_him_down_and_lift_him()
	var carried := Lightfoot.capture_level(yard)
	check_eq(Lightfoot.restore_level(yard, standing), OK)
	await ticks(5)
	check(not knockout.is_down and guard.vision.enabled and guard.auto_step)
	check(not knockout.carrier and not player.get_node("Use").carried)
	check_near(guard.position, Vector3.ZERO, 0.01)
	check_eq(Lightfoot.restore_level(yard, carried), OK)
	await walk_to(Vector3(3, 0, 2))
	await use()
	await ticks(30)
	check(knockout.is_down)
	check_near(guard.position, Vector3(3, 0, 2), 0.3)


func test_the_body_falls_when_its_carrier_is_freed():
	await take_him_down_and_lift_him()
	player.free()
	await ticks(40)
	check_near(guard.position, Vector3(0, 0, 1.5), 0.3)


func test_a_body_sinks_in_water_and_the_swimmer_lets_go():
	yard.add_block(Vector3(4, 3, 4), Vector3(10, 1.5, 0))
	yard.add_area(LightfootZone.new(), Vector3(6, 2.9, 6), Vector3(15, 0, 0)).water = true
	await take_him_down_and_lift_him()
	player.crouch_input = false
	player.teleport(Vector3(11, 3, 0))
	await walk_to(Vector3(15, 3, 0))
	await ticks(90)
	check_eq(knockout.carrier, null)
	check_near(guard.position.y, 0.0, 0.01)


func test_he_falls_off_a_ladder_when_he_is_knocked_out():
	player.teleport(Vector3(-19, 0, 19))
	yard.add_tower(Vector3(0, 0, -2.7))
	guard.vision.raise_alert(Vector3(0, 5, -6))
	await until(func(): return guard.position.y > 2.0, 10, "the climb")
	knockout.knock_out()
	await ticks(60)
	check_near(guard.position.y, 0.0, 0.01)


func test_he_slumps_where_there_is_no_room_to_lie():
	yard.add("props/wardrobe", Vector3(4, 0, -2))
	await take_him_down_and_lift_him()
	await walk_to(Vector3(4, 0, 1))
	await walk_to(Vector3(4, 0, -2))
	await use()
	await ticks(40)
	for part in ["Head", "LeftLeg/Boot", "RightLeg/Boot"]:
		var offset: Vector3 = (
			guard.get_node("Watchman/Hips/" + part).global_position - guard.position
		)
		check(offset.slide(Vector3.UP).length() < 0.5, part)


func test_he_is_out_of_the_way_of_a_first_person_carrier():
	player.free()
	player = yard.add("first_person_player", Vector3(0, 0, 3))
	var coat: MeshInstance3D = guard.get_node("Watchman/Hips/Coat")
	knockout.knock_out()
	knockout.pick_up(player)
	await ticks(5)
	check_eq(coat.cast_shadow, coat.SHADOW_CASTING_SETTING_SHADOWS_ONLY)
	knockout.drop()
	await ticks(5)
	check_eq(coat.cast_shadow, coat.SHADOW_CASTING_SETTING_ON)
