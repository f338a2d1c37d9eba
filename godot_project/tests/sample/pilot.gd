extends Node
## Plays the sample by pressing its input actions, as a player would.

signal ticked

const ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_forward", &"move_back", &"jump", &"crouch", &"interact"
]
const NEAR_ENOUGH := 0.15

var _game: SampleGame


func _init(game: SampleGame) -> void:
	_game = game
	process_physics_priority = -1


func _physics_process(_delta: float) -> void:
	ticked.emit()


func _exit_tree() -> void:
	for action in ACTIONS:
		Input.action_release(action)


func play_level() -> void:
	await climb_sea_wall()
	await hop_gap(4)
	await ride_ferry()
	await crawl()
	await cross_courtyard()
	await pass_door()
	await catch_ledge()
	await jump_up_shaft()
	await climb_ladder()


func climb_sea_wall() -> void:
	await walk_to(0.0, -10.8)
	_steer(Vector2.UP)
	await jump(20)
	await wait(1)
	await jump(25)
	await walk_to(0.0, -16.0)


func hop_gap(held_ticks: int) -> void:
	await walk_to(0.0, -21.0)
	_steer(Vector2.UP)
	await jump(held_ticks)
	await walk_to(0.0, -27.2)


func ride_ferry() -> void:
	var ferry: Node3D = _game.get_node(^"Ferry")
	while ferry.position.z > -30.0:
		await ticked
	while ferry.position.z < -29.51:
		await ticked
	await walk_to(0.0, -29.8)
	while ferry.position.z > -35.499:
		await ticked
	await walk_to(0.0, -40.6)


func crawl() -> void:
	Input.action_press(&"crouch")
	await walk_to(0.0, -44.2)
	Input.action_release(&"crouch")
	await walk_to(0.0, -47.5)


func cross_courtyard() -> void:
	await walk_to(0.0, -51.0)
	await walk_to(-9.4, -51.8)
	await walk_to(-9.6, -72.6)
	await walk_to(-6.5, -73.0)
	Input.action_press(&"crouch")
	await walk_to(-3.0, -73.4)
	var guard: Node3D = _game.get_node(^"Guards/KeepGuard")
	while _game.playing and not (guard.position.z > -66.0 and guard.position.x > -3.0):
		await ticked
	Input.action_release(&"crouch")


func pass_door() -> void:
	await walk_to(0.0, -75.0)
	await interact()
	await walk_to(0.0, -77.2)
	await interact()
	await walk_to(0.0, -88.0)


func catch_ledge() -> void:
	await walk_to(0.0, -90.5)
	_steer(Vector2.UP)
	await jump(20)
	await wait(1)
	await jump(45)
	await wait(1)
	await jump(4)
	await walk_to(0.0, -98.5)


func jump_up_shaft() -> void:
	var side := 1.0
	while _game.playing and _game.player.get_feet().x < 1.2:
		_steer(Vector2(side, 0.0))
		await jump(22)
		await wait(1)
		# A hold on the rim takes the next press as a climb.
		if not _game.player.mover.get_node(^"LedgeGrab").active:
			side = -side
	await walk_to(3.5, -99.5)


func climb_ladder() -> void:
	await walk_to(3.5, -103.5)


func interact() -> void:
	Input.action_press(&"interact")
	await wait(2)
	Input.action_release(&"interact")
	await wait(2)


## Gives up when the run ends.
func walk_to(x: float, z: float) -> void:
	while _game.playing:
		var feet := _game.player.get_feet()
		var offset := Vector2(x - feet.x, z - feet.z)
		if offset.length() < NEAR_ENOUGH:
			break
		_steer(offset.normalized())
		await ticked
	_steer(Vector2.ZERO)


func jump(held_ticks: int) -> void:
	Input.action_press(&"jump")
	await wait(held_ticks)
	Input.action_release(&"jump")


func wait(ticks: int) -> void:
	for _each in ticks:
		await ticked


func _steer(direction: Vector2) -> void:
	var strengths: Array[float] = [-direction.x, direction.x, -direction.y, direction.y]
	for index in strengths.size():
		if strengths[index] > 0.0:
			Input.action_press(ACTIONS[index], strengths[index])
		else:
			Input.action_release(ACTIONS[index])
