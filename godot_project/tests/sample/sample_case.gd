extends "res://tests/case.gd"
## The base of the sample's tests: a fresh game, and a pilot to play it.

const MAIN := preload("res://game/main.tscn")
const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const Pilot := preload("res://tests/sample/pilot.gd")
const COURTYARD_HEIGHT := 2.4

var game: SampleGame
var player: SamplePlayer
var pilot: Pilot
var gate_guard: Guard
var keep_guard: Guard
var events: Watcher


func before_each():
	await start_game()


func start_game(ghost_file := ""):
	if game:
		pilot.free()
		game.free()
	await get_tree().physics_frame
	game = MAIN.instantiate()
	game.get_node("Ghost").file = ghost_file
	add_child(game)
	pilot = Pilot.new(game)
	add_child(pilot)
	player = game.player
	gate_guard = game.get_node("Guards/GateGuard")
	keep_guard = game.get_node("Guards/KeepGuard")
	# Nobody looks at the cones here, and their rays would be most of the tests' time.
	for guard in [gate_guard, keep_guard]:
		guard.get_node("Looks").cone_distance = 0.0
	events = watch(game)
	await ticks(3)


## Puts the player's feet there.
func place(x, y, z):
	var above_feet := player.mover.global_position - player.get_feet()
	player.mover.teleport(Vector3(x, y + 0.01, z) + above_feet)
	await ticks(4)


func send(event: InputEvent):
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func hold_key(key: Key, pressed: bool):
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.keycode = key
	event.pressed = pressed
	send(event)


func tap_key(key: Key):
	for pressed in [true, false]:
		hold_key(key, pressed)
		await ticks(2)


func tap_button(button: JoyButton):
	for pressed in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		send(event)
		await ticks(2)


## Fails if the condition does not hold within that many seconds.
func until(condition: Callable, seconds: float, message: String) -> bool:
	var deadline := tick + seconds * 60
	while not condition.call() and tick < deadline:
		await ticks()
	return check(condition.call(), "never happened: " + message)


func screen_title() -> String:
	return game.screen.get_node("%Title").text if game.screen.visible else ""


func hud(unique_name: String) -> Node:
	return game.hud.get_node("%" + unique_name)
