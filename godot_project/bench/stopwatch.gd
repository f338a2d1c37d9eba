extends Node
## Times the nodes' own work in each tick, so that no control has to be subtracted. Scripts and
## movers work in the physics process, and GuardVision at the tick's end, so both spans are summed.

## Microseconds, for each tick so far.
var samples := PackedFloat32Array()

var _opener := Opener.new()
var _scripts_took := 0


## Runs after whatever moves the scene, and before the guards.
class Opener:
	extends Node

	var time := 0

	func _physics_process(_delta: float) -> void:
		time = Time.get_ticks_usec()


func _init() -> void:
	_opener.process_physics_priority = -1
	process_physics_priority = 1
	add_child(_opener)


func _physics_process(_delta: float) -> void:
	_scripts_took = Time.get_ticks_usec() - _opener.time
	_before_sweep.call_deferred()


# The sweep is deferred twice from the start of the tick, which puts it between these two calls.
func _before_sweep() -> void:
	_after_sweep.call_deferred(Time.get_ticks_usec())


func _after_sweep(start: int) -> void:
	samples.append(_scripts_took + Time.get_ticks_usec() - start)
