extends RefCounted
## Marks the end of each physics tick.
##
## A physics timer fires after every node's step and every deferred call, yet still inside the
## physics step, where threaded physics allows queries. An action pressed there is "just pressed"
## on the next tick; pressed from `physics_frame`, it would be so a tick late.

signal tick_ended
## Follows `tick_ended`, once the test has had its turn.
signal tick_judged

var _tree: SceneTree


func start(tree: SceneTree) -> void:
	_tree = tree
	_arm()


## Returns at the end of the first tick of the new length.
func set_rate(hz: int) -> void:
	Engine.physics_ticks_per_second = hz
	await tick_ended
	while not is_at_rate():
		await tick_ended


## The engine reads the rate once a frame, so a frame's remaining ticks keep the old length.
func is_at_rate() -> bool:
	var expected := Engine.time_scale / Engine.physics_ticks_per_second
	return is_equal_approx(_tree.root.get_physics_process_delta_time(), expected)


func _arm() -> void:
	_tree.create_timer(0.0, true, true, true).timeout.connect(_end_tick)


func _end_tick() -> void:
	_arm()
	tick_ended.emit()
	tick_judged.emit()
