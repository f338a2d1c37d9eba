extends "interaction_case.gd"
## What using does: items, holds and touches, and how they rewind.

const AHEAD := Vector3(0, 1, -1)


func test_a_key_opens_what_needs_it_and_outlasts_a_teleport():
	var door = add_thing(AHEAD, {needs = "key"})
	var key = add_thing(Vector3(5, 1, 0), {gives = "key", by_touch = true, once = true})
	var signals := watch(door)
	await press()
	mover.teleport(Vector3(5, 0, 0))
	await ticks(2)
	mover.teleport(Vector3.ZERO)
	await press()
	check_eq(signals.names(), ["refused", "used"])
	check_eq([hand.items, key.enabled], [PackedStringArray(["key"]), false])


func test_a_script_uses_it_with_the_items_of_the_user():
	var thing = add_thing(Vector3(50, 0, 0), {needs = "key", gives = "gem", once = true})
	var signals := watch(thing)
	check(not thing.use(self) and not thing.use(mover))
	hand.items = ["key"]
	check(thing.use(mover) and not thing.use(mover))
	check_eq(signals.names(), ["refused", "refused", "used"])
	check_eq(hand.items, PackedStringArray(["key", "gem"]))
	expect_error("use(by)")
	check(not thing.use(null))


func test_a_hold_takes_its_time_and_starts_anew_once_it_is_let_go():
	var signals := watch(add_thing(AHEAD, {hold_time = 0.5}))
	await press()
	hand.pressed = true
	await ticks(15)
	check_near(hand.progress, 0.5, 1e-6)
	hand.pressed = false
	await ticks()
	check_eq([hand.progress, hand.active], [0.0, false])
	hand.pressed = true
	await ticks(29)
	check_eq(signals.names(), [])
	await ticks()
	check_eq(signals.names(), ["used"])
	await ticks(40)
	check_eq(signals.names(), ["used"], "a button that stays down uses it once")


func test_a_hold_does_not_pass_on_when_its_thing_is_freed():
	var first = add_thing(AHEAD, {hold_time = 0.5})
	var second = add_thing(AHEAD + Vector3.RIGHT, {hold_time = 0.5})
	var signals := watch(second)
	await ticks()
	hand.pressed = true
	await ticks(20)
	first.free()
	check_eq(hand.focus, null)
	await ticks(40)
	check_eq([hand.focus, hand.progress, signals.names()], [second, 0.0, []])


func test_a_touch_uses_it_once_for_each_visit_and_when_the_key_comes():
	var signals := watch(add_thing(Vector3.UP, {by_touch = true, needs = "pass"}))
	await press()
	hand.items = ["pass"]
	await ticks(5)
	check_eq(signals.names(), ["refused", "used"])
	for place in [Vector3(0.65, 0, 0), Vector3(0.55, 0, 0)]:
		mover.teleport(place)
		await ticks(3)
	check_eq([signals.count("used"), hand.focus], [2, null])


func test_a_disabled_interactor_takes_nothing():
	hand.enabled = false
	add_thing(Vector3.UP, {by_touch = true, gives = "gem"})
	add_thing(AHEAD, {gives = "key"})
	await press()
	check_eq([hand.items, hand.focus], [PackedStringArray(), null])


func test_a_handler_may_free_the_thing_the_interactor_or_the_mover():
	for victim in 3:
		add_user("VariableJumpBody")
		var things := [1, 2].map(func(y): return add_thing(Vector3.UP * y * 0.5, {by_touch = true}))
		var holder := Node3D.new()
		things[0].add_sibling(holder)
		things[0].reparent(holder)
		things[0].used.connect([holder, hand, mover][victim].free.unbind(1), CONNECT_ONE_SHOT)
		var signals := watch(things[1])
		await ticks(3)
		check_eq(signals.count("used"), int(victim < 2))
		for thing in things:
			if is_instance_valid(thing):
				thing.free()


func test_a_snapshot_holds_the_items_the_hold_and_the_touch():
	var plate := watch(add_thing(Vector3.UP, {by_touch = true, gives = "gem"}))
	var safe := watch(add_thing(AHEAD, {hold_time = 0.5, gives = "gold"}))
	await ticks(2)
	hand.pressed = true
	await ticks(20)
	var bytes: PackedByteArray = mover.capture_snapshot()
	add_user("VariableJumpBody", Vector3(9, 0, 0))
	check_eq(mover.restore_snapshot(bytes), OK)
	check_near(hand.progress, 20.0 / 30.0, 1e-6)
	await ticks(9)
	check_eq(hand.items, PackedStringArray(["gem"]))
	await ticks()
	check_eq([plate.names(), safe.names()], [["used"], ["used"]])


func test_a_snapshot_from_before_it_had_an_interactor_gives_it_its_first_items():
	hand.free()
	var bytes: PackedByteArray = mover.capture_snapshot()
	add_user("VariableJumpBody")
	hand.items = ["map"]
	add_thing(Vector3.UP, {by_touch = true, once = true, gives = "gem"})
	await ticks(3)
	check_eq(hand.items.size(), 2)
	check_eq(mover.restore_snapshot(bytes), OK)
	check_eq(hand.items, PackedStringArray(["map"]))


func test_rollback_keeps_the_key_and_repeats_no_signal():
	var key = add_thing(Vector3(0, 1, -1.5), {by_touch = true, once = true, gives = "key"})
	var signals := watch(key)
	await ticks()
	mover.auto_step = false
	mover.move_input = Vector2(0, -1)
	var bytes: PackedByteArray = mover.capture_snapshot()
	for is_repeated in [false, true]:
		mover.restore_snapshot(bytes)
		mover.set_block_signals(is_repeated)
		drive(mover, 40)
		check_eq([hand.items, signals.names()], [PackedStringArray(["key"]), ["used"]])


func test_a_replay_and_a_quick_save_open_the_safe_again():
	var safe = add_thing(AHEAD, {hold_time = 0.2, once = true, gives = "gold"})
	var signals := watch(safe)
	var recorder := add_recorder(mover)
	await ticks()
	var bytes := Lightfoot.capture_level(self)
	recorder.record()
	hand.pressed = true
	await ticks(20)
	hand.pressed = false
	recorder.stop()
	check_eq(Lightfoot.restore_level(self, bytes), OK)
	check_eq([safe.enabled, hand.items], [true, PackedStringArray()])
	recorder.play()
	await ticks(20)
	check_eq([signals.count("used"), hand.items], [2, PackedStringArray(["gold"])])
