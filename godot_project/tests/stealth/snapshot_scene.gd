extends Node3D
## Guards, players and noises on a fixed script, so that any tick can be played again.

const LENGTH := 240

var guards: Array[GuardVision] = []
var _players: Array[Node3D] = []
var _news: Array[String] = []


class Player:
	extends Node3D
	var velocity := Vector3.ZERO


func _init() -> void:
	for index in 2:
		var player := Player.new()
		player.name = "Player%d" % index
		player.add_to_group("player")
		player.add_child(LightfootTarget.new())
		player.get_child(0).footstep_noise = 6.0
		add_child(player)
		_players.append(player)
	for index in 3:
		var guard := GuardVision.new()
		guard.position.x = index
		guard.search_time = 0.4
		guard.time_to_spot_player = 0.2 + 0.07 * index
		guard.spot_light = SpotLight3D.new()
		guard.add_child(guard.spot_light)
		for info in ClassDB.class_get_signal_list("GuardVision", true):
			guard.connect(info.name, _note.bind(info.name, index))
		add_child(guard)
		guards.append(guard)


## Call it before each tick.
func arrange(at_tick: int) -> void:
	for index in _players.size():
		var angle := at_tick * (0.045 + 0.02 * index) + index
		_players[index].position = Vector3.FORWARD.rotated(Vector3.UP, angle) * 3.5
		_players[index].velocity = Vector3.RIGHT * (5.0 if at_tick % 120 < 25 else 0.0)


## Call it after each tick, and before a capture: it leaves noises waiting to be heard.
func report(at_tick: int) -> String:
	if at_tick % 70 == 0:
		Lightfoot.make_noise(Vector3.BACK, 5.0, _players[0])
	var state := []
	for guard in guards:
		state.append([guard.awareness, guard.last_seen_position, guard.spot_light.light_color])
		state.append([guard.alert_level, guard.interest_position])
	var line := "%s %s" % [_news, var_to_bytes(state).hex_encode().md5_text()]
	_news.clear()
	return line


func capture() -> Array:
	return guards.map(func(guard): return guard.capture_snapshot())


func restore(snapshots: Array) -> void:
	for index in guards.size():
		guards[index].restore_snapshot(snapshots[index])


func _note(...values: Array) -> void:
	_news.append(str(values.map(func(value): return value.name if value is Node else value)))
