extends "res://tests/case.gd"
## The base of the sample's tests: a fresh game, and a pilot to play it.

const MAIN := preload("res://game/main.tscn")
const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const Pilot := preload("res://tests/sample/pilot.gd")

var game: SampleGame
var player: SamplePlayer
var pilot: Pilot
var watchman: Guard
var keeper: Guard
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
	watchman = game.get_node("Guards/Watchman")
	keeper = game.get_node("Guards/Keeper")
	# Nobody looks at the cones here, and their rays would be most of the tests' time.
	for guard in [watchman, keeper, game.get_node("Guards/Sentry")]:
		guard.get_node("Looks").cone_distance = 0.0
	game.get_node("Camera/Head/GuardVision/Cone").hide()
	events = watch(game)
	await ticks(3)


## Puts the player's feet there.
func place(x, y, z):
	var above_feet := player.mover.global_position - player.get_feet()
	player.mover.teleport(Vector3(x, y + 0.01, z) + above_feet)
	await ticks(4)


func get_caught():
	var ahead := watchman.to_global(Vector3.FORWARD * 2.5)
	await place(ahead.x, 0, ahead.z)
	await until(func(): return screen_title() == "Caught!", 20, "getting caught")


## A short cut to the end.
func win():
	for spot in [game.moonstone.position, game.exit.position]:
		await place(spot.x, spot.y, spot.z)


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
