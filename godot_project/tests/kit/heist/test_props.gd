extends "heist_case.gd"

const PROPS := ["door", "key", "loot", "exit", "lamp", "security_camera", "ladder", "wardrobe"]


func test_the_exit_opens_for_enough_loot_and_tells_how_it_went():
	var hud = yard.add("hud")
	var exit = add_prop("exit", Vector3(5, 0, 0), {loot_needed = 150})
	var signals := watch(exit, ["reached"])
	var cup = add_prop("loot", Vector3(0, 0, 3))
	cup.used.connect(cup.queue_free.unbind(1))
	add_prop("loot", Vector3(0, 0, 6), {value = 50})
	for place in [Vector3(0, 0, 3), Vector3(5, 0, 0)]:
		await visit(place)
	check_eq([signals.names(), hud.get_node("Haul").text], [[], "Loot 100 / 150"])
	add_eye(Vector3(-9, 0, 0))
	add_eye(Vector3(-8, 0, 0))
	for _chase in 2:
		await visit(Vector3(-8, 0, -5))
		await ticks(40)
		await visit(Vector3(0, 0, 6))
		await ticks(60)
	for place in [Vector3(5, 0, 0), Vector3.ZERO, Vector3(5, 0, 0)]:
		await visit(place)
	check_eq([signals.names(), exit.times_seen, hands.loot], [["reached"], 2, 150])
	var summary: Label = exit.get_node("Summary/Text")
	check(summary.visible and summary.text.ends_with("0:03\nLoot 150\nTimes seen 2"), summary.text)
	player.get_caught(null)
	check(not player.is_caught, "he has got away")


func test_a_lamp_that_is_put_out_gives_no_light_and_is_noticed():
	var lamp = add_prop("lamp", Vector3(0, 0, -1))
	var hud = yard.add("hud")
	await ticks(3)
	check(Lightfoot.get_light_level(Vector3(2, 1, -1), yard) > 0.5)
	check_eq(hud.get_node("Prompt").text, "[E]  Put out")
	await tap()
	check_eq([lamp.is_lit, Lightfoot.get_light_level(Vector3(2, 1, -1), yard)], [false, 0.0])
	var eye := add_eye(Vector3(0, 0, 6))
	eye.min_light_level = 0.3
	await ticks(60)
	check_eq(eye.alert_level, GuardVision.ALERT_SEARCHING)
	check_near(eye.interest_position, Vector3(0, 1.6, -1), 0.01)


func test_a_camera_sweeps_and_calls_the_guards_in_range_unless_it_is_off():
	var camera = add_prop("security_camera", Vector3(4, 3, 5), {sweep_angle = 80.0})
	var near := add_eye(Vector3(15, 0, 5), -90)
	var far := add_eye(Vector3(50, 0, 5), -90)
	camera.enabled = false
	await ticks(30)
	check_eq(camera.get_node("Head").rotation.y, 0.0)
	camera.enabled = true
	await until(func(): return near.alert_level == GuardVision.ALERT_SEARCHING, 3, "the call")
	check_near(near.interest_position, player.position, 0.01)
	check_eq(far.alert_level, GuardVision.ALERT_CALM)


func test_a_ladder_is_climbed_to_its_height():
	yard.add_block(Vector3(4, 4.6, 4), Vector3(0, 2.3, -3))
	add_prop("ladder", Vector3(0, 0, -1), {height = 4.6})
	var short = add_prop("ladder", Vector3(9, 0, 0))
	player.steer(Vector3.FORWARD)
	await until(func(): return player.position.z < -1.5, 4, "the top")
	check_near(player.position.y, 4.6, 0.1)
	check_eq(short.get_node("Shape").shape.size.y, 3.0)


func test_a_wardrobe_hides_the_player_who_walks_in():
	add_prop("wardrobe", Vector3(0, 0, -2))
	var eye := add_eye(Vector3(0, 0, 5))
	eye.time_to_spot_player = 100.0
	await ticks(2)
	check(eye.can_see(player))
	await walk(Vector3.FORWARD, 40)
	check_eq(eye.check_sight(player), GuardVision.SIGHT_BLOCKED)


func test_a_catch_and_a_fall_go_back_to_the_last_checkpoint():
	player.restarts_level = true
	player.restart_delay = 0.1
	var key = add_prop("key", Vector3(0, 0, 6))
	for x in [4, 8]:
		add_prop("checkpoint", Vector3(x, 0, 0))
		await visit(Vector3(x, 0, 0))
	for has_fallen in [false, true]:
		await visit(key.position)
		check(key.is_taken)
		if has_fallen:
			player.teleport(Vector3.DOWN * 99)
		else:
			player.get_caught(null)
		await ticks(12)
		check_near(player.position, Vector3(8, 0, 0), 0.01)
		check_eq([player.is_caught, key.is_taken, hands.items.size()], [false, false, 0])


func test_a_game_that_is_loaded_goes_back_to_the_checkpoint_of_that_game():
	var saves := LightfootSaves.new()
	yard.add_child(saves)
	var checkpoint = add_prop("checkpoint", Vector3(4, 0, 0))
	var games := [saves.capture()]
	for z in [-1, 1]:
		saves.restore(games[0])
		await visit(Vector3(4, 0, z))
		await visit(Vector3(9, 0, 9))
		games.append(saves.capture())
	saves.restore(games[1])
	for _catch in 2:
		checkpoint.go_back()
		check_near(player.position, Vector3(4, 0, -1), 0.01)


func test_a_checkpoint_is_not_lit_in_a_chase():
	var checkpoint = add_prop("checkpoint", Vector3(0, 0, -3))
	add_eye(Vector3(0, 0, 3))
	await ticks(40)
	await visit(checkpoint.position)
	check(not checkpoint.is_lit)


func test_each_prop_shows_a_mesh_of_the_user_s_and_plays_a_sound():
	var mesh := PrismMesh.new()
	for prop in PROPS + ["checkpoint"]:
		var node = add_prop(prop, Vector3(9, 0, 9), {model = mesh})
		var shown: Array = node.find_children("*", "MeshInstance3D", true, false)
		shown = shown.filter(func(it): return it.is_visible_in_tree())
		check(shown.any(func(it): return it.mesh == mesh), prop)
		check(not shown.any(func(it): return it.get_parent().name == "Default"), prop)
		node.free()
	var bell := AudioStreamWAV.new()
	bell.data = PackedByteArray(range(5 * bell.mix_rate))
	var loot = add_prop("loot", Vector3.ZERO, {sound = bell})
	await ticks(3)
	check(loot.get_node("Speaker").playing and loot.get_node("Speaker").stream == bell)


func test_a_load_puts_every_prop_back_without_a_sound():
	var props := {}
	for index in PROPS.size():
		props[PROPS[index]] = add_prop(PROPS[index], Vector3(index * 4 - 14, 0, -9))
	var saves := LightfootSaves.new()
	yard.add_child(saves)
	await ticks(2)
	var before := saves.capture()
	for prop in ["key", "loot", "exit", "door", "lamp"]:
		await visit(props[prop].position + Vector3.BACK * 0.6)
		await tap()
	props.security_camera.switch_off()
	var read := func():
		return [
			props.key.is_taken,
			props.loot.is_taken,
			props.exit.is_reached,
			props.door.is_open,
			not props.lamp.is_lit,
			not props.security_camera.vision.enabled,
			player.is_in_group("lightfoot_escaped"),
		]
	check(false not in read.call(), str(read.call()))
	var after := saves.capture()
	for bytes in [before, after]:
		check_eq(saves.restore(bytes), OK)
		check((bytes == before) not in read.call(), str(read.call()))
		check(saves.capture() == bytes, "it is as it was saved")
		check(not props.door.get_node("Speaker").playing)
