extends "../fixture_case.gd"
## Quick saves of the kit as it was released with format version 2. They are judged only by what the
## manual promises, so that they hold for any later guard.

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const KitLevel := preload("kit_level.gd")

var _level: KitLevel
var _guard: Guard


func test_a_patrol_goes_on_to_its_next_points():
	await _load("patrol")
	await _check_comes_to(KitLevel.PATROL[1], 0.5, 4)
	await _check_comes_to(KitLevel.PATROL[2], 0.5, 8)


func test_a_guard_who_was_knocked_out_stays_so():
	await _load("knocked out")
	var place := _guard.position
	_level.player.teleport(place + Vector3.FORWARD * 3.0)
	await ticks(90)
	check_near(_guard.position, place, 0.1)
	check(not _level.player.is_caught)


func test_a_save_from_before_takedowns_stands_a_guard_up_again():
	await _load("patrol")
	var knockout := _guard.get_node("Knockout")
	knockout.knock_out()
	knockout.pick_up(_level.player)
	await ticks(5)
	check_eq(Lightfoot.restore_level(_level, stored(2, "Level", "patrol").bytes), OK)
	check(not knockout.is_down and not _level.player.get_node("Use").carried)
	await _check_comes_to(KitLevel.PATROL[1], 0.5, 4)


func test_an_investigation_goes_on_to_the_noise():
	await _load("investigate")
	await _check_comes_to(KitLevel.NOISE, 1.5, 4)
	await _check_happens(func(): return _guard.task == Guard.Task.SEARCH, 3, "the search")


func test_a_search_ends_and_he_goes_back_to_his_patrol():
	await _load("search")
	await ticks(60)
	check_eq(_guard.task, Guard.Task.SEARCH)
	await _check_happens(func(): return _guard.task == Guard.Task.PATROL, 90, "the patrol")
	await _check_comes_to(KitLevel.PATROL[1], 0.5, 4)


func test_a_return_ends_where_he_left_his_patrol():
	await _load("return")
	await _check_happens(func(): return _guard.task == Guard.Task.PATROL, 8, "the patrol")
	check_near(_guard.position, Vector3(0, 0, -3.1), 0.6)


func test_a_chase_ends_in_a_catch():
	await _load("chase")
	await _check_happens(func(): return _level.player.is_caught, 3, "the catch")


func test_a_player_who_was_caught_is_not_caught_again():
	await _load("caught")
	var signals := watch(_guard, ["caught"])
	await ticks(30)
	check_eq(signals.names(), [])


func test_guards_and_a_player_that_nobody_named_are_found():
	await _load("nameless")
	check_eq(_level.guards[2].vision.get_visible_targets(), [_level.player])
	await _check_happens(func(): return _level.player.is_caught, 4, "the catch")


func _load(title: String) -> void:
	_level = KitLevel.new(title == "nameless")
	_guard = _level.guards[0]
	add_child(_level)
	await ticks(2)
	var state := stored(2, "Level", title)
	check_eq(Lightfoot.restore_level(_level, state.bytes), OK)
	check_near(_level.player.position, state.shown.player, 1e-5)
	check_eq(_level.player.is_caught, state.shown.is_caught)
	for index in _level.guards.size():
		var guard: Guard = _level.guards[index]
		var shown: Array = state.shown.guards[index]
		check_near(guard.position, shown[0], 1e-5)
		check_eq(guard.task, Guard.Task[shown[1]])
		check_eq([guard.vision.alert_level, guard.vision.enabled], shown.slice(2))


func _check_comes_to(place: Vector3, within: float, seconds: int) -> void:
	var is_there := func(): return _guard.position.distance_to(place) < within
	await _check_happens(is_there, seconds, "the walk to %s" % place)


func _check_happens(condition: Callable, seconds: int, what: String) -> void:
	var end := tick + seconds * 60
	while tick < end and not condition.call():
		await ticks()
	check(condition.call(), "never happened: " + what)
