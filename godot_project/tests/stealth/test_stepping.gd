extends "res://tests/stealth/guard_case.gd"


class ScriptedGuard:
	extends GuardVision
	var calls := 0

	func _ready():
		calls += 1

	func _physics_process(_delta):
		calls += 1


class Client:
	extends MultiplayerPeerExtension

	func _get_unique_id():
		return 7

	func _get_connection_status():
		return CONNECTION_CONNECTED

	func _get_available_packet_count():
		return 0

	func _poll():
		pass


class LateMover:
	extends Node
	var action: Callable

	func _physics_process(_delta):
		action.call()


func test_a_script_on_the_guard_switches_nothing_off():
	var guard := add(ScriptedGuard.new())
	var seen := watch(guard)
	add_point()
	await ticks(30)
	check_eq(seen.ticks("player_spotted"), [30])
	check_eq(guard.calls, 31)


func test_the_sweep_sees_what_the_last_script_of_the_tick_did():
	var pivot := add(Node3D.new())
	var guard := add_guard({}, pivot)
	var player := add_point(BEHIND)
	var turn := func(): pivot.rotate_y(PI)
	add(LateMover.new(), {"action": turn, "process_physics_priority": 0x7FFFFFFF})
	for each in 6:
		await ticks()
		check_eq(guard.get_visible_targets(), [] if each % 2 else [player])


func test_meters_hold_while_paused_unless_the_guard_always_runs():
	process_mode = PROCESS_MODE_PAUSABLE
	var pausable := add_guard()
	var always := add_guard({"process_mode": PROCESS_MODE_ALWAYS})
	var disabled := add_guard({"process_mode": PROCESS_MODE_DISABLED})
	var player := add_point()
	await ticks(9)
	get_tree().paused = true
	Lightfoot.make_noise(AHEAD, 10.0, player)
	await ticks(9)
	get_tree().paused = false
	check_near(pausable.awareness, 0.3, 1e-6)
	check_near(always.awareness, 0.6, 1e-6)
	check_eq(disabled.awareness, 0.0)
	var heard := watch(pausable)
	await ticks(3)
	check_near(pausable.awareness, 0.4, 1e-6)
	check_eq(heard.count("noise_heard"), 0)


func test_worlds_do_not_mix():
	var worlds := [World3D.new(), World3D.new()].map(_add_viewport)
	var guards := worlds.map(func(world): return add_guard({}, world))
	var player := add_point(AHEAD, worlds[0])
	var heard := watch(guards[1])
	add_wall()
	Lightfoot.make_noise(AHEAD, 10.0, player)
	await ticks(30)
	check(guards[0].is_spotted(player))
	check_eq(heard.names(), [])
	check(not guards[1].can_see(player))
	var old_world: World3D = worlds[1].world_3d
	worlds[1].world_3d = worlds[0].find_world_3d()
	await ticks(30)
	check(guards[1].is_spotted(player), "once the world is shared")
	check(guards[1].get_world_3d() != old_world)


func test_step_advances_one_guard_by_exactly_delta():
	var guard := add_guard({"auto_step": false})
	var other := add_guard()
	var seen := watch(guard)
	add_point()
	await ticks(3)
	check_eq(guard.awareness, 0.0)
	for _each in 4:
		guard.step(0.1)
	check_near(guard.awareness, 0.8, 1e-9)
	check_near(other.awareness, 0.1, 1e-6)
	guard.step(0.1)
	check_eq(seen.count("player_spotted"), 1)


func test_each_step_sees_what_a_script_has_just_done_to_a_target():
	var guard := add_guard({"auto_step": false})
	var seen := func():
		guard.step(TICK)
		return guard.get_visible_targets()
	var player := add_player()
	var collider: CollisionShape3D = player.get_node("Shape")
	check_eq(seen.call(), [player])
	var hull := ConvexPolygonShape3D.new()
	hull.points = BoxMesh.new().get_faces() * Transform3D(Basis(), FAR)
	collider.shape = hull
	check_eq(seen.call(), [], "its new shape's centre is behind the guard")
	var part := add_target(player, {}, [0.5])
	check_eq(seen.call(), [player], "a marker takes the shape's place")
	part.get_child(0).position = FAR
	check_eq(seen.call(), [], "the marker moved")
	add(Marker3D.new(), {}, part)
	check_eq(seen.call(), [player], "a second marker")
	part.free()
	collider.free()
	check_eq(seen.call(), [player], "only its origin is left")
	var other := add_point()
	player.remove_from_group("player")
	check_eq(seen.call(), [other])


func test_only_the_authority_advances_and_a_copy_shows_what_it_is_told():
	var light := add(SpotLight3D.new())
	var copy := add_guard({"spot_light": light})
	var unbound := add_guard({"authority_only": false})
	add_point()
	await ticks(3)
	copy.set_multiplayer_authority(2)
	unbound.set_multiplayer_authority(2)
	copy.awareness = 0.5
	copy.last_seen_position = BEHIND
	await ticks(30)
	check_eq([copy.awareness, copy.last_seen_position], [0.5, BEHIND])
	check(light.light_color.is_equal_approx(Color.WHITE.lerp(Color.RED, 0.5)))
	check_eq(unbound.awareness, 1.0)


func test_a_server_and_a_client_in_one_tree_each_go_by_their_own_peer():
	var client_side := add(Node3D.new())
	var guards := [self, client_side, client_side, self].map(func(side): return add_guard({}, side))
	guards[2].set_multiplayer_authority(7)
	var api := SceneMultiplayer.new()
	api.multiplayer_peer = Client.new()
	get_tree().set_multiplayer(api, client_side.get_path())
	var references := api.get_reference_count()
	add_point()
	await ticks(30)
	check_eq(guards.map(func(guard): return guard.awareness), [1.0, 0.0, 1.0, 1.0])
	check_eq(api.get_reference_count(), references)
	get_tree().set_multiplayer(null, client_side.get_path())


func test_a_crowd_survives_a_script_that_frees_its_hidden_ray():
	add_wall()
	var body := add_body(Vector3(0, -1, 0))
	var guards := range(40).map(
		func(_index): return add_guard({"position": Vector3(0, 1, 1)}, body)
	)
	var player := add_point()
	await ticks(3)
	get_tree().root.find_child("LightfootProbe", false, false).free()
	await ticks(3)
	check(guards.all(func(guard): return guard.awareness == 0.0))
	player.position.z = -1
	await ticks(30)
	check(guards.all(func(guard): return guard.is_spotted(player)), "through their own body")


func test_a_crowd_leaves_nothing_in_the_tree():
	var before := get_tree().root.get_children(true)
	var listed := get_tree().root.get_children()
	var crowd := add(Node3D.new())
	for _each in 40:
		add_guard({}, crowd)
	add_point()
	await ticks(3)
	check_eq(get_tree().root.get_children(), listed)
	check_eq(get_tree().root.get_child_count(true), before.size() + 1, "one hidden ray")
	crowd.free()
	await ticks(2)
	check_eq(get_tree().root.get_children(true), before)


func test_bad_arguments_get_one_error_each():
	var guard := add_guard()
	var outside := GuardVision.new()
	var calls := {
		"step(delta)": func(): guard.step(NAN),
		"can_see() was given null": func(): guard.can_see(null),
		"time_to_spot_at(location)": func(): guard.time_to_spot_at(Vector3.INF),
		"raise_alert(location)": func(): guard.raise_alert(Vector3(NAN, 0, 0)),
		"check_sight() needs the node": func(): outside.check_sight(self),
		"awareness: 2": func(): guard.awareness = 2.0,
		"alert_color": func(): guard.alert_color = Color(NAN, 0, 0),
		"make_noise(radius)": func(): Lightfoot.make_noise(AHEAD, -1.0, self),
		"make_noise(location)": func(): Lightfoot.make_noise(Vector3.INF, 5.0, self),
		"make_noise(source)": func(): Lightfoot.make_noise(AHEAD, 5.0, null),
		"get_light_level(world_of)": func(): Lightfoot.get_light_level(AHEAD, outside),
		"ray_budget: -1": func(): Lightfoot.ray_budget = -1,
		"shadow_mask: -1": func(): Lightfoot.shadow_mask = -1,
	}
	var before := guard.capture_snapshot()
	for error: String in calls:
		expect_error(error)
		calls[error].call()
	await ticks()
	check_eq(guard.capture_snapshot(), before)
	check_eq([Lightfoot.ray_budget, guard.alert_color], [0, Color.RED])
	outside.free()


func _add_viewport(world: World3D) -> SubViewport:
	return add(SubViewport.new(), {"world_3d": world})
