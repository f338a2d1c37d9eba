extends SceneTree
## Plays the sample, with one tick to a frame, and at its goal prints how long a tick took.

## A browser's clock counts in tenths of a millisecond, so ticks are added up in spans.
const SPAN := 30

var _tick_start := 0
var _ticks := 0
var _total := 0
var _means: Array[float] = []


func _initialize():
	physics_frame.connect(func(): _tick_start = Time.get_ticks_usec())
	process_frame.connect(_end_tick)
	change_scene_to_file("res://game/main.tscn")
	await scene_changed
	await current_scene.goal_reached
	_means.sort()
	print("microseconds: ", _means[_means.size() >> 1])


func _end_tick():
	_total += Time.get_ticks_usec() - _tick_start
	_ticks += 1
	if _ticks % SPAN == 0:
		_means.append(float(_total) / SPAN)
		_total = 0
