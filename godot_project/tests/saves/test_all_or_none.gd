extends "save_case.gd"
## A load brings back all that was saved, with no signal. A refusal changes nothing.

const ONE_PHYSICS_ENGINE := true
const REFUSER := "func capture_state(): return {}\nfunc restore_state(_state): return false"
const KEEPER := """var state := {}
func capture_state(): return state
func restore_state(saved): state = saved"""


func test_a_load_that_knocks_a_guard_out_emits_nothing():
	var guard := add_guard()
	var bytes := await _save_then_wake(guard)
	var signals := [watch(guard.vision), watch(Lightfoot)]
	check_loads(bytes)
	await ticks(2)
	check(not guard.vision.enabled)
	check_eq(signals[0].names() + signals[1].names(), [])


func test_a_refusal_leaves_a_guard_whom_the_load_had_knocked_out():
	var guard := add_guard()
	add_saved(Node.new(), REFUSER)
	var bytes := await _save_then_wake(guard)
	var signals := watch(guard.vision)
	check_refused(bytes, "restore_state() refused")
	await ticks(2)
	check_eq([guard.vision.awareness, signals.names()], [1.0, []])


func test_a_load_in_a_signal_drops_the_rest_of_that_tick_and_a_refusal_keeps_it():
	for is_refused in [false, true]:
		open_level()
		var guards := [add_guard(Vector3.LEFT), add_guard(Vector3.RIGHT)]
		add_target(Vector3.FORWARD * 9.0)
		if is_refused:
			add_saved(Node.new(), REFUSER)
			expect_error("restore_state() refused")
		var restore := Lightfoot.restore_level.bind(level, save()).unbind(1)
		guards[0].vision.player_spotted.connect(restore, CONNECT_ONE_SHOT)
		var signals := watch(Lightfoot)
		await ticks(50)
		check_eq(signals.count("player_spotted"), 2 if is_refused else 0)


func test_collections_of_a_class_come_back_with_their_type():
	var source := """var items: Array[Resource] = []
var rooms := {hall = [null] as Array[Node3D]}
func capture_state(): return {items = items, rooms = rooms}
func restore_state(state):
	items = state.items
	rooms = state.rooms"""
	var chest := add_saved(Node.new(), source)
	var bytes := save()
	chest.items.append(Resource.new())
	chest.rooms.clear()
	check_loads(bytes)
	check_eq([chest.items, chest.rooms], [[], {hall = [null]}])
	check_eq(chest.rooms.hall.get_typed_class_name(), &"Node3D")


func test_a_script_gets_just_the_keys_that_it_gave():
	var keeper := add_saved(Node.new(), KEEPER)
	keeper.state = {speed = 0, chest = true}
	var bytes := save()
	keeper.state = {speed = 0.5, door = true}
	check_loads(bytes)
	check_eq(keeper.state, {speed = 0, chest = true})


## In a process of its own, since a script error in this one's log fails any test.
func test_a_script_error_is_a_refusal():
	var output := []
	var project := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	var script := ["--script", "res://tests/saves/failing_scripts.gd"]
	OS.execute(OS.get_executable_path(), project + script, output, true)
	check("restore: %d [1, 1]" % ERR_INVALID_DATA in output[0], output[0])
	check("capture: 0" in output[0], output[0])


func test_a_refusal_gives_a_script_back_what_it_had_changed_in_place():
	var source := "var list := [1]\nfunc capture_state(): return {list = list}\n"
	var keeper := add_saved(Node.new(), source + "func restore_state(it): list.assign(it.list)")
	add_saved(Node.new(), REFUSER, "Last")
	var bytes := save()
	keeper.list.append(2)
	check_refused(bytes, "restore_state() refused")
	check_eq(keeper.list, [1, 2])


func test_a_script_may_add_the_ability_that_its_mover_needs():
	var mover := put(add_driven("VariableJumpBody"), "Mover")
	var source := """func capture_state(): return {}
func restore_state(_state):
	var ability := LightfootAbility.new()
	ability.name = "Boots"
	$"../Mover".add_child(ability)"""
	add_saved(Node.new(), source)
	add_ability(mover, "Boots").start()
	var bytes := save()
	mover.get_node("Boots").free()
	check_loads(bytes)
	check(mover.get_node("Boots").active)


func test_a_missing_ability_undoes_the_movers_before_it():
	var first := put(add_driven("ArcJumpMover"), "First")
	var ability := add_ability(put(add_driven("ArcJumpMover"), "Second"), "Boots")
	var bytes := save()
	ability.free()
	first.teleport(Vector3.UP * 5.0)
	check_refused(bytes, 'an ability named "Boots"', ERR_DOES_NOT_EXIST)


func test_a_fall_that_a_load_ends_is_not_heard_as_a_landing():
	var source := """func _physics_process(delta):
	velocity.y -= 10.0 * delta
	move_and_slide()
func capture_state(): return {place = position, velocity = velocity}
func restore_state(state):
	position = state.place
	velocity = state.velocity"""
	var body := CharacterBody3D.new()
	put(CollisionShape3D.new(), "", body).shape = capsule()
	put(LightfootTarget.new(), "", body).landing_noise = 8.0
	body.position = Vector3(0, 0.9, 3)
	body.add_to_group("player")
	add_saved(body, source)
	var guard := add_guard()
	await ticks(5)
	var bytes := save()
	body.position = Vector3(0, 50, 50)
	await ticks(60)
	var signals := watch(guard.vision)
	check_loads(bytes)
	await ticks(5)
	check_eq(signals.names(), [])


func test_rows_that_are_shared_are_refused_before_they_are_copied():
	var row := PackedFloat64Array()
	row.resize(100_000)
	var rows := []
	rows.resize(100_000)
	rows.fill(row)
	add_saved(Node.new(), KEEPER).state = {rows = rows}
	expect_error("took the save past 16777216 bytes")
	check_eq(Lightfoot.capture_level(level).size(), 0)


## A save in which he is knocked out. He then wakes, and spots a target.
func _save_then_wake(guard: Guard) -> PackedByteArray:
	add_target(Vector3.FORWARD * 9.0)
	guard.vision.enabled = false
	var bytes := save()
	guard.vision.enabled = true
	await ticks(50)
	check_eq(guard.vision.alert_level, GuardVision.ALERT_SPOTTED)
	return bytes
