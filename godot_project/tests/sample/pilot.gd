extends Node
## Plays the sample by pressing its input actions, as a player would.

signal ticked

const ACTIONS: Array[StringName] = [
	&"move_left", &"move_right", &"move_forward", &"move_back", &"jump", &"crouch", &"use"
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


func enter_by_key() -> void:
	var keeper: Node3D = _game.get_node(^"Guards/Keeper")
	await follow([Vector2(0, -1.5), Vector2(6.8, -2.6), Vector2(7.8, -4.4)])
	await wait_for(func(): return keeper.position.z < -9.0)
	await follow([Vector2(8, -5.8), Vector2(11.7, -5.7), Vector2(8, -5.8), Vector2(7.4, -2.8)])
	await follow([Vector2(-2.8, -2.4)])
	await _let_the_watchman_pass(1.0)
	await follow([Vector2(-2.8, -11.3)])
	await use()
	await follow([Vector2(-2.8, -13.3)])
	await use()


func enter_by_roofs() -> void:
	await follow([Vector2(0, -1.5), Vector2(-5, -1.4), Vector2(-11.4, -5), Vector2(-11.4, -13)])
	await follow([Vector2(-9.3, -16)])
	_steer(Vector2.RIGHT)
	await jump(20)
	await wait(1)
	await jump(30)
	await wait(30)
	await jump(2)
	await follow([Vector2(-2.9, -19), Vector2(-2.9, -20.8)])
	await wait_for(_game.player.mover.is_grounded)
	await wait_for(func(): return _game.player.get_feet().y < 0.1)


func enter_by_force() -> void:
	await follow([Vector2(0, -1.5), Vector2(6.8, -2.6), Vector2(7.6, -4)])
	await _let_the_watchman_pass(-1.0)
	await follow([Vector2(7.4, -10.6)])
	Input.action_press(&"crouch")
	await follow([Vector2(7.1, -15.4)])
	await use()
	Input.action_release(&"crouch")
	await wait(40)
	await follow([Vector2(7.1, -18), Vector2(6, -20.4), Vector2(3.8, -20.4)])


func follow(spots: Array) -> void:
	for spot: Vector2 in spots:
		await walk_to(spot.x, spot.y)


func wait_for(condition: Callable) -> void:
	while _game.playing and not condition.call():
		await ticked


## Until he is in the middle of the yard, and walks that way along X.
func _let_the_watchman_pass(way: float) -> void:
	var guard: CharacterBody3D = _game.get_node(^"Guards/Watchman")
	await wait_for(
		func(): return guard.velocity.x * way > 1.0 and absf(guard.position.x - way) < 0.2
	)


func use() -> void:
	Input.action_press(&"use")
	await wait(2)
	Input.action_release(&"use")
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
