extends RefCounted
## Records an object's signals in order. Tick 1 is the first tick after watching began.

## Every emission, as `{name, args, tick}`.
var events: Array[Dictionary] = []

var _first_frame := Engine.get_physics_frames()


## With no names it takes the signals of the object's script and of Lightfoot's classes.
func _init(object: Object, signal_names: Array = []) -> void:
	for signal_name: String in signal_names if signal_names else _own_signals(object):
		object.connect(signal_name, _record.bind(signal_name))


## The names of all emissions, in order.
func names() -> Array:
	return events.map(func(event: Dictionary) -> String: return event.name)


func count(signal_name: String) -> int:
	return _named(signal_name).size()


## The tick of each emission of one signal.
func ticks(signal_name: String) -> Array:
	return _named(signal_name).map(func(event: Dictionary) -> int: return event.tick)


## The arguments of each emission of one signal: an array of arrays.
func args(signal_name: String) -> Array:
	return _named(signal_name).map(func(event: Dictionary) -> Array: return event.args)


## Forgets what was recorded, and counts ticks from here.
func clear() -> void:
	events.clear()
	_first_frame = Engine.get_physics_frames()


func _named(signal_name: String) -> Array:
	return events.filter(func(event: Dictionary) -> bool: return event.name == signal_name)


func _record(...values: Array) -> void:
	var signal_name: String = values.pop_back()
	var tick := Engine.get_physics_frames() - _first_frame
	events.append({"name": signal_name, "args": values, "tick": tick})


func _own_signals(object: Object) -> Array:
	var engine_class := object.get_class()
	while ClassDB.class_get_api_type(engine_class) >= ClassDB.API_EXTENSION:
		engine_class = ClassDB.get_parent_class(engine_class)
	var own := []
	for info in object.get_signal_list():
		if not ClassDB.class_has_signal(engine_class, info.name):
			own.append(info.name)
	return own
