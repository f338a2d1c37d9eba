extends "res://tests/case.gd"
## The example's player as its server runs it, with no network.

const Player := preload("res://examples/multiplayer/player.gd")
const HEIGHT := 3.0

var _player: Player


func before_each():
	add_floor()
	_player = load("res://examples/multiplayer/player.tscn").instantiate()
	_player.position.y = HEIGHT
	add_child(_player)


func test_a_player_whose_client_is_silent_waits_for_late_input_and_then_falls():
	await ticks(Player.MAX_PENDING)
	check_eq(_player.position.y, HEIGHT)
	await ticks(60)
	check_near(_player.position.y, 0.0, 0.01)
	check_eq(_player.server_snapshot, _player.capture_snapshot(), "the other peers see it")
	check_eq(_player.server_tick, 0, "no input of the client's is confirmed")


func test_a_client_that_sends_seldom_does_not_fall_slowly():
	# With no network the sender's id is 0.
	_player.name = "0"
	for _each in 5:
		_player._receive_inputs(_player.server_tick, [Vector4.ZERO])
		await ticks(30)
	check_eq(_player.server_tick, 5)
	check_near(_player.position.y, 0.0, 0.01)
