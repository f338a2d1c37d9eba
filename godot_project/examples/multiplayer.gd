extends Node3D
## A server runs the guard and the players, and each client predicts its own player. Start one copy
## with `--headless -- --server` and others with `-- --join=127.0.0.1`, or use the buttons.
## The server takes `--listen=*` to accept other machines, and both take `--port=NUMBER`.

## On every peer, once for each spotting.
signal alarm_raised(peer_id: int)

const Player := preload("res://examples/multiplayer/player.gd")
const PLAYER_SCENE := preload("res://examples/multiplayer/player.tscn")
const THIS_MACHINE := "127.0.0.1"
const MAX_PLAYERS := 8

var _port := 7654
var _time := 0.0
var _arrivals := 0

@onready var _guard: Node3D = $Guard
@onready var _vision: GuardVision = $Guard/Vision
@onready var _players: Node3D = $Players
@onready var _status: Label = $Status
@onready var _menu: Control = $Menu


func _ready() -> void:
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	multiplayer.connection_failed.connect(_leave.bind("No server answered."))
	multiplayer.server_disconnected.connect(_leave.bind("The server has gone."))
	_port = _option("--port=", str(_port)).to_int()
	if "--server" in OS.get_cmdline_user_args():
		host()
	elif _option("--join=", ""):
		join()


func _physics_process(delta: float) -> void:
	# Clients get the guard's turn and its awareness from its synchronizer.
	if is_multiplayer_authority() and _vision.awareness == 0.0:
		_time += delta
		_guard.rotation.y = PI + sin(_time * 0.6) * 0.4


func host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(_option("--listen=", THIS_MACHINE))
	if peer.create_server(_port, MAX_PLAYERS) == OK:
		_enter(peer, "Serving on port %d" % peer.host.get_local_port())
	else:
		_say("Port %d cannot be opened. Is a server running already?" % _port)


func join() -> void:
	var peer := ENetMultiplayerPeer.new()
	var address := _option("--join=", THIS_MACHINE)
	if peer.create_client(address, _port) == OK:
		_enter(peer, "Joining %s" % address)
	else:
		_say("%s, port %d, cannot be reached." % [address, _port])


func _enter(peer: MultiplayerPeer, status: String) -> void:
	multiplayer.multiplayer_peer = peer
	_menu.hide()
	_say(status)


func _leave(status: String) -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	_menu.show()
	_say(status)


func _on_peer_connected(peer_id: int) -> void:
	if multiplayer.is_server():
		var player: Player = PLAYER_SCENE.instantiate()
		player.name = str(peer_id)
		player.position = Vector3(_arrivals % 4 * 1.5, 0.0, 6.0)
		_arrivals += 1
		_players.add_child(player)


func _on_peer_disconnected(peer_id: int) -> void:
	if multiplayer.is_server() and _players.has_node(str(peer_id)):
		_players.get_node(str(peer_id)).queue_free()


func _on_spawned(player: Player) -> void:
	if player.is_local():
		(player.get_node("Tag") as Label3D).show()
		_say("Arrows walk, Space jumps, off walls too, and Shift dashes. Stay out of the light.")


# Only the server gets this: a GuardVision runs on its authority alone.
func _on_player_spotted(player: Player) -> void:
	# No client can foresee it, so this is what makes one roll back.
	var away := _guard.position.direction_to(player.position).slide(Vector3.UP)
	player.launch(away * 6.0 + Vector3.UP * 5.0, 0.5)
	_raise_alarm.rpc(player.name.to_int())


@rpc("authority", "call_local", "reliable")
func _raise_alarm(peer_id: int) -> void:
	var is_me := peer_id == multiplayer.get_unique_id()
	_say("You were spotted." if is_me else "Player %d was spotted." % peer_id)
	alarm_raised.emit(peer_id)


func _say(status: String) -> void:
	_status.text = status
	print(status)


func _option(prefix: String, default: String) -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(prefix):
			return argument.trim_prefix(prefix)
	return default
