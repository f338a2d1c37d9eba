extends "res://tests/navigation/course.gd"
## Three movers on their way over a gap and up a ladder, while a ferry comes and goes beside them.

var _ferry := AnimatableBody3D.new()
var _clock := 0


func _init():
	super(33)
	block(Vector3(-4, -1, 0), Vector3(4, 0, 8))
	block(Vector3(-4, -1, -3), Vector3(4, 0, -14))
	block(Vector3(-4, 0, -8), Vector3(4, 3, -14))
	ladder(Vector3(1, 0, -8), 3)
	_add_shaped(_ferry, AABB(Vector3(20, 0, 0), Vector3.ONE))
	for index in 3:
		walker(Vector3(index * 2 - 2, 0, 3 + index), ["Climb"])
	add_to_group("lightfoot_saved")


func _physics_process(_delta):
	_clock += 1
	_ferry.position.x = 20 + clampf(sin(_clock / 20.0), -0.7, 0.7)


func capture_state() -> Dictionary:
	return {clock = _clock}


func restore_state(state: Dictionary):
	_clock = state.clock


func movers() -> Array:
	return find_children("*", "VariableJumpBody", false, false)


func set_out():
	for mover in movers():
		mover.get_node("Navigator").go_to(to_global(Vector3(-mover.position.x, 3, -12)))


func trace(count: int) -> Array:
	var frames := []
	for _each in count:
		await get_tree().physics_frame
		frames.append(movers().map(func(it): return [it.position, it.get_node("Navigator").status]))
	return frames
