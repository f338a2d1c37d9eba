extends "res://tests/stealth/guard_case.gd"
## A handler, or the code after an `await`, may free the level that the guard is in.

## Godot's own complaint, when a node goes while it is emitting.
const ENGINE_ERROR := "while a signal is being emitted"

var _level: Node3D
var _guard: GuardVision
var _player: Node3D


class Vandal:
	extends Node3D
	var velocity := Vector3.RIGHT

	func is_grounded() -> bool:
		get_parent().get_child(0).free()
		return true


func test_after_each_signal_of_a_sweep():
	for event: String in SIGHT_SIGNALS + ["alert_changed", "noise_heard"]:
		_build()
		expect_error(ENGINE_ERROR)
		_free_level_after(Signal(_guard, event))
		await _play()
		await _check_the_game_goes_on(event)


func test_after_each_signal_of_the_singleton():
	for event: Signal in [Lightfoot.player_spotted, Lightfoot.player_lost]:
		_build()
		_free_level_after(event)
		await _play()
		await _check_the_game_goes_on(event.get_name())


func test_in_a_handler_of_each_call_that_emits():
	var calls := {
		"enabled": func(): _guard.enabled = false,
		"set_enabled": func(): _guard.set_enabled(false),
		"forget_all": func(): _guard.forget_all(),
		"step": _step_without_the_player,
	}
	for call_name: String in calls:
		for event: String in ["sight_lost", "player_lost", "alert_changed", "singleton"]:
			_build()
			await ticks(2)
			var emitted := Lightfoot.player_lost if event == "singleton" else Signal(_guard, event)
			emitted.connect(func(_a = null, _b = null): _level.free(), CONNECT_ONE_SHOT)
			expect_error(ENGINE_ERROR, 0 if event == "singleton" else 1)
			calls[call_name].call()
			await _check_the_game_goes_on("%s in %s" % [event, call_name])


func test_after_a_call_for_help():
	_build()
	_player.position = FAR
	_free_level_after(_guard.alert_changed)
	expect_error(ENGINE_ERROR)
	_guard.raise_alert(AHEAD)
	await _check_the_game_goes_on("raise_alert")


func test_a_walkers_script_may_free_a_guard_while_it_is_asked():
	_build()
	var vandal := add(Vandal.new(), {}, _level)
	add_target(vandal, {"footstep_noise": 9.0})
	await ticks()
	check(not is_instance_valid(_guard))
	_level.free()
	await _check_the_game_goes_on("is_grounded")


func _build() -> void:
	_level = add(Node3D.new())
	_guard = add_guard({"time_to_spot_player": 0.0}, _level)
	add_guard({"time_to_spot_player": 0.0}, _level)
	_player = add_point(AHEAD, _level)
	add_target(_player, {"footstep_noise": 1.0})


func _free_level_after(event: Signal) -> void:
	await event
	_level.free()


## Makes the guard emit every signal, for as long as the level lasts.
func _play() -> void:
	await ticks(2)
	if is_instance_valid(_level):
		_player.position = FAR
		Lightfoot.make_noise(AHEAD, 9.0, _player)
		await ticks(2)


func _step_without_the_player() -> void:
	_player.position = FAR
	_guard.step(TICK)


func _check_the_game_goes_on(after: String) -> void:
	check(not is_instance_valid(_level), "the level went after " + after)
	_build()
	var signals := watch(_guard)
	await ticks()
	check_eq(signals.count("player_spotted"), 1, "the next level, after " + after)
	_level.free()
