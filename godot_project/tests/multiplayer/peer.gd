extends SceneTree
## Runs the multiplayer example as it ships, presses its keys, and prints what this peer sees.

const Case := preload("res://tests/case.gd")

var _example: Node3D = load("res://examples/multiplayer.tscn").instantiate()
var _alarms := 0
var _highest_awareness := 0.0
var _last_report := ""
var _role := Case.option("role")


func _initialize() -> void:
	Engine.max_fps = 60
	root.add_child(_example)
	_example.alarm_raised.connect(_on_alarm)
	_example.get_node("Guard/Vision").player_spotted.connect(func(_player): print("guard ran"))
	_example.get_node("Players").child_entered_tree.connect(_on_arrival)
	if _role == "acrobat":
		_perform()
	elif _role != "server":
		_play()


func _physics_process(_delta: float) -> bool:
	_highest_awareness = maxf(_highest_awareness, _example.get_node("Guard/Vision").awareness)
	var positions := {}
	for player in _example.get_node("Players").get_children():
		positions[String(player.name)] = player.position
	positions.sort()
	var report := var_to_str(positions).replace("\n", "")
	if report != _last_report and Engine.get_physics_frames() % 20 == 0:
		_last_report = report
		print("positions ", report)
	if FileAccess.file_exists("user://stop " + _role):
		print("awareness ", _highest_awareness)
		return true
	return false


func _play() -> void:
	var players := _example.get_node("Players")
	while players.get_child_count() < 2:
		await physics_frame
	var me: Node3D = players.get_node(str(_example.multiplayer.get_unique_id()))
	await _hold([], 5)
	var start := me.position
	await _hold(["ui_right"], 1)
	print("first tick ", me.position.distance_to(start))
	if _role == "intruder":
		while me.position.x > 0.1:
			await _hold(["ui_left"], 1)
		await _hold(["ui_up"], 75)
		while _alarms == 0:
			await physics_frame
		await _hold(["ui_down"], 90)
	else:
		await _hold(["ui_right"], 95)
		for each in 4:
			await _hold(["ui_accept", "ui_left" if each % 2 else "ui_right"], 5 + 6 * each)
			await _hold([], 30)
	await _hold([], 90)
	print("corrections ", me.corrections)


## Dashes along the back wall, jumps off it, and dashes again in the air.
func _perform() -> void:
	var players := _example.get_node("Players")
	while players.get_child_count() < 1:
		await physics_frame
	var me: Node3D = players.get_child(0)
	await _hold([], 5)
	var start := me.position
	await _hold(["example_dash"], 1)
	await _hold([], 11)
	print("dashed ", me.position.distance_to(start))
	await _hold(["ui_down"], 70)
	await _hold(["ui_down", "ui_accept"], 10)
	await _hold(["ui_down"], 3)
	await _hold(["ui_accept"], 18)
	await _hold(["ui_left", "example_dash"], 2)
	await _hold([], 120)
	print("confirmed ", me.server_tick)
	print("corrections ", me.corrections)


func _on_arrival(player: Node) -> void:
	player.get_node("Dash").started.connect(func(): print("move dash"))
	player.get_node("WallJump").wall_jumped.connect(func(_normal): print("move wall jump"))


func _hold(actions: Array, ticks: int) -> void:
	for action in actions:
		Input.action_press(action)
	for _each in ticks:
		await physics_frame
	for action in actions:
		Input.action_release(action)


func _on_alarm(peer_id: int) -> void:
	_alarms += 1
	print("alarm ", peer_id)
