extends "res://tests/case.gd"
## The base of the examples' tests, which play them by their own keys.

var example: Node3D
var player: Node3D
var held := {}


func _exit_tree():
	for key in held.keys():
		release(key)


func open(example_name):
	example = load("res://examples/%s.tscn" % example_name).instantiate()
	add_child(example)
	player = example.get_node("Player")
	await ticks(10)


func press(key, pressed := true):
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = pressed
	held[key] = true
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func release(key):
	press(key, false)


func hold(key, tick_count):
	press(key)
	await ticks(tick_count)
	release(key)
