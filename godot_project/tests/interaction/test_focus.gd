extends "interaction_case.gd"
## Which interactable a press uses.


func test_each_mover_uses_what_is_in_reach_and_nothing_farther():
	for kind in MOVERS:
		add_user(kind)
		var thing = add_thing(Vector3(0, 0.8, -1.75))
		var signals := watch(thing)
		await press()
		check_eq([hand.focus, signals.names()], [null, []], kind)
		thing.position.z = -1.65
		await press()
		check_eq(hand.focus, thing, kind)
		check_eq([signals.names(), signals.args("used")], [["used"], [[mover]]], kind)
		thing.free()


func test_of_two_side_by_side_it_takes_the_one_ahead_or_along_the_aim():
	var left = add_thing(Vector3(-0.3, 1, -0.7))
	var right = add_thing(Vector3(0.2, 1, -1.4))
	var signals := watch(hand, ["focus_changed"])
	await ticks(3)
	check_eq(hand.focus, right)
	mover.rotate_y(0.4)
	await ticks(3)
	check_eq(hand.focus, left)
	hand.aim = right.position - Vector3.UP * 1.6
	await ticks(3)
	check_eq(hand.focus, right)
	hand.aim = Vector3.BACK
	await ticks(3)
	check_eq(hand.focus, null)
	check_eq(signals.count("focus_changed"), 4)


func test_nothing_is_used_through_a_wall():
	var wall := add_box(Vector3(6, 3, 0.1), Vector3(0, 1.5, -0.6))
	# Its shape reaches through the wall, its centre is on the far face, or the wall is its parent.
	var things := [
		add_thing(Vector3(0, 1, -1.2)),
		add_thing(Vector3(0, 1, -0.9), {}, 0.8),
		add_thing(Vector3(0, 1, -0.65), {}, 0.3),
		add_thing(Vector3(0, -0.5, -0.2), {}, 0.4, wall),
		add_thing(Vector3(0, 1, -0.8), {by_touch = true, gives = "gem"}, 0.9),
	]
	await press()
	check_eq([hand.focus, hand.items], [null, PackedStringArray()])
	mover.teleport(Vector3(0, 0, -1.6))
	for thing in things.slice(0, 4):
		await ticks(2)
		check(hand.focus in things, "from its own side it can be used")
		hand.focus.enabled = false
	check_eq(hand.items, PackedStringArray(["gem"]))


func test_a_thing_is_not_hidden_by_its_own_body_or_its_housing():
	var chest := add_box(Vector3(0.8, 0.8, 0.8), Vector3(0, 0.4, -1.2))
	var thing = add_thing(chest.position, {}, 0.7)
	await ticks(3)
	check_eq(hand.focus, thing)
	thing.get_child(0).shape.radius = 0.1
	await ticks(3)
	check_eq(hand.focus, null, "it is shut up in the chest")
	chest.reparent(thing)
	await ticks(3)
	check_eq(hand.focus, thing)


func test_an_approach_angle_keeps_it_to_one_side():
	var thing = add_thing(Vector3(0, 1, -1), {approach_angle = 120.0})
	for turn in [[0, thing], [55, thing], [65, null], [180, null]]:
		thing.rotation_degrees.y = turn[0]
		await ticks(2)
		check_eq(hand.focus, turn[1], str(turn[0]))


func test_what_is_carried_gives_way_only_to_what_is_ahead():
	var sack = add_thing(Vector3(0, 1.5, 0))
	var door = add_thing(Vector3(0, 1, -1))
	await ticks(2)
	check_eq(hand.focus, door)
	mover.rotate_y(PI / 2)
	await ticks(2)
	check_eq(hand.focus, sack)


func test_a_hold_goes_through_on_a_fast_ship():
	var ship := AnimatableBody3D.new()
	ship.add_child(CollisionShape3D.new())
	ship.get_child(0).shape = BoxShape3D.new()
	ship.get_child(0).shape.size = Vector3(8, 1, 8)
	ship.position.y = 4.5
	add_child(ship)
	var wheel = add_thing(Vector3(0, 1.5, -1.6), {hold_time = 0.5}, 0.2, ship)
	var signals := watch(wheel)
	mover.teleport(Vector3(0, 5, 0))
	await ticks(3)
	var start := tick
	get_tree().physics_frame.connect(func(): ship.position.z += minf(0.02 * (tick - start), 0.6))
	await ticks(40)
	hand.pressed = true
	await ticks(31)
	check_eq(signals.names(), ["used"])
	check(mover.position.z > 20.0, "the ship has sailed")
