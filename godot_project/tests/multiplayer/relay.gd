extends Node
## A bad network on loopback, for one client. It delays and drops datagrams in both directions.

const LOOPBACK := "127.0.0.1"
const DELAY_MSEC := 100
const LOSS := 0.05

var passed := 0
var dropped := 0

var _client_side := PacketPeerUDP.new()
var _server_side := PacketPeerUDP.new()
var _dice := RandomNumberGenerator.new()
var _in_flight := []


func _init(server_port: int, a_seed: int) -> void:
	_dice.seed = a_seed
	_client_side.bind(0, LOOPBACK, 1 << 20)
	_server_side.bind(0, LOOPBACK, 1 << 20)
	_server_side.set_dest_address(LOOPBACK, server_port)


func _physics_process(_delta: float) -> void:
	while _client_side.get_available_packet_count() > 0:
		_carry(_client_side.get_packet(), _server_side)
		_client_side.set_dest_address(LOOPBACK, _client_side.get_packet_port())
	while _server_side.get_available_packet_count() > 0:
		_carry(_server_side.get_packet(), _client_side)
	while not _in_flight.is_empty() and _in_flight[0].due <= Time.get_ticks_msec():
		var datagram: Dictionary = _in_flight.pop_front()
		datagram.out.put_packet(datagram.bytes)
		passed += 1


func port() -> int:
	return _client_side.get_local_port()


func _carry(bytes: PackedByteArray, out: PacketPeerUDP) -> void:
	if _dice.randf() < LOSS:
		dropped += 1
	else:
		_in_flight.append({"due": Time.get_ticks_msec() + DELAY_MSEC, "bytes": bytes, "out": out})
