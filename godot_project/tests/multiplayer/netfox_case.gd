extends "res://tests/builtins/builtin_case.gd"
## The glue in `examples/netfox/`, called in netfox's order: for each tick that is run again, it
## sets every input and state, runs every player in tree order, and reads every state.

const Rollback := preload("res://examples/netfox/rollback.gd")
const PlayerInput := preload("res://examples/netfox/player_input.gd")
const DELTA := 1.0 / 30.0
const LENGTH := 120

var _time := Node.new()


func before_each():
	_time.name = "NetworkTime"
	_time.add_user_signal("before_tick_loop")
	get_tree().root.add_child(_time)


func _exit_tree():
	_time.name = "Gone"
	_time.queue_free()


func add_glued(kind: String, at: Vector3) -> Rollback:
	var mover := add_mover(kind, at, {"walk_speed": 4.0, "collision_layer": 1})
	var glue := Rollback.new()
	glue.input = PlayerInput.new()
	glue.dash = LightfootDash.new()
	glue.dash.name = "Dash"
	for node in [glue.input, glue.dash, glue]:
		mover.add_child(node)
	return glue


## Returns each tick's states, the signals, and how near two players came. Every tick is run
## `depth` more times.
func play(kinds: Array, depth: int) -> Dictionary:
	var players := []
	var watchers := []
	for kind: String in kinds:
		players.append(add_glued(kind, Vector3(players.size() * 3.0, 0, players.size() * 0.1)))
		watchers.append_array([watch(players[-1].get_parent()), watch(players[-1].dash)])
	var states := [players.map(func(it): return it.snapshot)]
	var result := {"differences": 0, "nearest": INF}
	for now in LENGTH:
		for at in range(maxi(now - depth, 0), now + 1):
			for index in players.size():
				_press(players[index].input, index, at)
				players[index].snapshot = states[at][index]
			for player in players:
				player._rollback_tick(DELTA, at, at == now)
			var after := players.map(func(it): return it.snapshot)
			if at == now:
				states.append(after)
			result.differences += int(states[at + 1] != after)
		var apart: Vector3 = players[0].get_parent().position - players[-1].get_parent().position
		result.nearest = minf(result.nearest, apart.length())
		await ticks()
	result.states = states
	result.signals = watchers.map(func(it): return it.names())
	players.map(func(it): it.get_parent().free())
	return result


func check_rollback_changes_nothing(kinds: Array) -> Dictionary:
	var straight := await play(kinds, 0)
	var rewound := await play(kinds, 4)
	check_eq(rewound.differences, 0, str(kinds))
	check(rewound.states == straight.states, str(kinds))
	check_eq(rewound.signals, straight.signals, str(kinds))
	check_eq(rewound.signals[0].count("jumped"), 2, str(kinds))
	check_eq(rewound.signals[1].count("started"), 1, str(kinds))
	return rewound


func _press(input: PlayerInput, player: int, at: int) -> void:
	input.move = Vector2.LEFT if player == 1 else Vector2.RIGHT
	input.jump = at in range(30, 40) or at in range(80, 83)
	input.dash = at == 70
