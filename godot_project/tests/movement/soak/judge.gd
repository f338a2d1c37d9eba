extends RefCounted
## Watches one mover, step by step, by queries of its own.

const Courses := preload("res://tests/movement/soak/courses.gd")
const TICK := Courses.TICK
## A mover may be this far into a surface: its skin.
const SLACK := 0.001
## How long it may take to get free once a moving body has stopped crushing it.
const GRACE_TICKS := 30
## No built-in ability is faster than a dash, which covers 3 m in 0.2 s.
const ABILITY_SPEED := 15.0
## The seconds for which a launch takes the controls away.
const CONTROL_LOCK := 0.2
## And a jump from a wall or a ladder, at most.
const ABILITY_LOCK := 0.3

var mover: Node3D

var _yard: Courses
var _query := PhysicsShapeQueryParameters3D.new()
var _ray := PhysicsRayQueryParameters3D.new()
var _space: PhysicsDirectSpaceState3D
var _collider: CollisionShape3D
## For each shape that the mover has had, its copies by growth.
var _copies := {}
var _box := BoxShape3D.new()
# As they were before the step.
var _transform: Transform3D
var _centre: Vector3
var _velocity: Vector3
var _was_grounded: bool
var _steps := 0.0
var _jumped := false
var _hanging := 0
## An ability was active before the step or after it.
var _is_busy := false
var _grace := 0
## It touched another mover after this step, and after the one before.
var _is_by_mover := false
var _was_by_mover := false
var _lock_left := 0.0
var _ability_lock_left := 0.0
var _last_walking_speed := 0.0
## It has not stood since a launch's lock ended.
var _is_launched := false


func _init(a_mover: Node3D, yard: Courses):
	mover = a_mover
	_yard = yard
	_space = mover.get_world_3d().direct_space_state
	_box.margin = 0.0
	_collider = mover.get_child(0) if mover is CharacterBody3D else null
	for query in [_query, _ray]:
		query.collision_mask = 1
		query.exclude = [mover.get_rid()] if _collider else []
	mover.stepped.connect(_note_step)
	mover.jumped.connect(_note_jump)
	if yard.is_athletic:
		mover.get_node("WallJump").wall_jumped.connect(_note_wall_jump.unbind(1))
		mover.get_node("Climb").stopped.connect(_note_lock)


func launch(velocity: Vector3):
	mover.launch(velocity, CONTROL_LOCK)
	_lock_left = CONTROL_LOCK + TICK
	_is_launched = true


## Steps the mover, and returns what went wrong, if anything did.
func step() -> String:
	_steps = 0.0
	_jumped = false
	_lock_left -= TICK
	_ability_lock_left -= TICK
	_transform = mover.transform
	_centre = _core()
	_velocity = mover.velocity
	_was_grounded = mover.is_grounded()
	_is_launched = _is_launched and not (_was_grounded and _lock_left < -TICK / 2.0)
	_grace = GRACE_TICKS if _is_crushed() else _grace - 1
	_is_busy = _has_active_ability()
	mover.step(TICK)
	_is_busy = _is_busy or _has_active_ability()
	_was_by_mover = _is_by_mover
	_is_by_mover = _touches_a_mover()
	if not (mover.transform.is_finite() and mover.velocity.is_finite()):
		return "is NaN"
	if _collider and mover.is_on_floor() != mover.is_grounded():
		return "disagrees with is_on_floor()"
	if _grace > 0:
		return ""
	var fault := _intrusion()
	fault = fault if fault else _pop()
	_last_walking_speed = _walking_speed()
	return fault if fault else _stop()


func _intrusion() -> String:
	_ray.from = _centre
	_ray.to = _core()
	if _space.intersect_ray(_ray):
		return "went through geometry"
	if not _touched(-SLACK) or _only_passes_a_corner():
		return ""
	if _is_crushed():
		_grace = GRACE_TICKS
		return ""
	for depth in [0.1, 0.03, 0.01, 0.003]:
		if _touched(-depth):
			return "is inside geometry by over %s" % depth
	return "is inside geometry"


## At the corner of a box, Godot Physics takes a round side for a square one. It is right about a
## prism, which here is within 0.2 mm of that side, and about the balls at a capsule's ends.
func _only_passes_a_corner() -> bool:
	_place_query(-SLACK, 0.0)
	var shape := _query.shape
	if shape is BoxShape3D:
		return false
	var top: float = shape.height / 2.0 - (shape.radius if shape is CapsuleShape3D else 0.0)
	var corners := PackedVector3Array()
	for side in 100:
		var outward: Vector3 = Vector3.RIGHT.rotated(Vector3.UP, side * TAU / 100) * shape.radius
		corners.append_array([outward + Vector3.UP * top, outward + Vector3.DOWN * top])
	var prism := ConvexPolygonShape3D.new()
	prism.points = corners
	prism.margin = 0.0
	var ball := SphereShape3D.new()
	ball.radius = shape.radius
	var pieces := [[prism, 0.0]] + ([[ball, top], [ball, -top]] if shape is CapsuleShape3D else [])
	for piece in pieces:
		_query.shape = piece[0]
		_query.transform.origin = _core() + Vector3.UP * piece[1]
		if _space.intersect_shape(_query, 1):
			return false
	return true


## A move that is longer than its speed, the slope, its announced steps and its settings explain.
func _pop() -> String:
	var moved := mover.position.distance_to(_transform.origin)
	if moved <= _velocity.length() * TICK + 0.02:
		return ""
	var speed := maxf(_velocity.length(), mover.velocity.length()) + 64.0 * TICK
	speed = maxf(speed, _walking_speed() + (_jump_speed() if _jumped else 0.0))
	if _is_launched and _lock_left < TICK / 2.0:
		# The stick adds to what is left of the launch or hides it, and a wall may take both.
		speed = maxf(speed, _velocity.length() + _last_walking_speed + _walking_speed())
	if _yard.course == Courses.Course.TRAFFIC:
		speed += Courses.PLATFORM_SPEED
	if _yard.is_athletic:
		speed = maxf(speed, ABILITY_SPEED if _is_busy else 0.0) + Courses.WIND_SPEED
	var allowed := speed * TICK * sqrt(2.0) + _steps + 0.02
	if mover.step_height == 0.0:
		allowed += 0.1  # Ground within the snap length holds it, with no signal.
	var may_rise := _velocity.y + (Courses.WIND_SPEED if _yard.is_athletic else 0.0) > 0.0
	if _collider and (_jumped or may_rise):
		allowed += mover.corner_correction
	if mover.basis != _transform.basis and _shape() is BoxShape3D:
		allowed += 0.5  # Its corners push it from the walls on two sides.
	# Another mover that it stands on can take a step, or turn on the spot and swing it round.
	if moved > allowed and (_was_by_mover or _is_by_mover):
		return ""
	return "popped by %.3f" % (moved - allowed) if moved > allowed else ""


func _stop() -> String:
	var moved: Vector3 = mover.position - _transform.origin
	var hangs: bool = not _is_busy and not mover.is_grounded() and moved == Vector3.ZERO
	_hanging = _hanging + 1 if hangs else 0
	if _hanging > 30:
		return "is stuck in the air"
	if not _was_grounded or _jumped or _is_busy or _yard.course == Courses.Course.TRAFFIC:
		return ""
	var along := Vector2(moved.x, moved.z).dot(mover.move_input) / TICK
	if _yard.course == Courses.Course.HILLS:
		if maxf(absf(mover.position.x), absf(mover.position.z)) > Courses.YARD - 1.2:
			return ""
		if not mover.is_grounded():
			return "left the hills"
		return "slowed on the hills" if along < 0.9 * _walking_speed() - 0.01 else ""
	var turns_back: bool = mover.velocity.dot(_velocity) < 0.0
	var is_still := mover.transform.is_equal_approx(_transform) and not turns_back
	var is_stopped: bool = mover.move_input and is_still
	var is_locked := maxf(_lock_left, _ability_lock_left) > 0.0
	return "stopped in the open" if is_stopped and not is_locked and not _is_blocked() else ""


## By a wall, or by a face ahead that is too steep to walk on. The lifts take it off its floor.
func _is_blocked() -> bool:
	if _touched(0.01, 0.02):
		return true
	_place_query(0.01, 0.0105)
	var stick := Vector3(mover.move_input.x, 0, mover.move_input.y)
	var pairs := _space.collide_shape(_query)
	for index in range(0, pairs.size(), 2):
		var normal := pairs[index].direction_to(pairs[index + 1])
		# One that has just reversed the stick is still going the old way.
		var is_ahead := minf(normal.dot(stick), normal.dot(_velocity)) < 0.0
		if normal.y < cos(PI / 4) and is_ahead:
			return true
	return false


func _touches_a_mover() -> bool:
	var is_mover := func(hit: Dictionary): return hit.collider is CharacterBody3D
	return _yard.course == Courses.Course.TRAFFIC and _touched(0.07).any(is_mover)


func _has_active_ability() -> bool:
	var is_active := func(ability: String): return mover.get_node(ability).active
	return _yard.is_athletic and Courses.BUILT_INS.any(is_active)


## Whether it is between a moving body and something else.
func _is_crushed() -> bool:
	if _yard.course != Courses.Course.TRAFFIC or not _touched(-SLACK):
		return false
	var near := _touched(0.07)
	return near.size() > 1 and near.any(func(it): return it.collider in _yard.platforms)


## What the collider would overlap if it were `growth` larger on every side, and `lift` higher.
func _touched(growth: float, lift := 0.0) -> Array:
	_place_query(growth, lift)
	return _space.intersect_shape(_query, 64)


func _place_query(growth: float, lift: float):
	var copies: Dictionary = _copies.get_or_add(_shape(), {})
	if growth not in copies:
		var shape := _shape().duplicate()
		if shape is BoxShape3D:
			shape.size += Vector3.ONE * 2 * growth
		else:
			shape.radius += growth
			shape.height += 2 * growth
		copies[growth] = shape
	_query.shape = copies[growth]
	_query.transform = Transform3D(mover.basis, _core() + Vector3.UP * lift)


func _shape() -> Shape3D:
	return _collider.shape if _collider else _box


func _core() -> Vector3:
	return _collider.global_position if _collider else mover.position


func _walking_speed() -> float:
	var speed: float = mover.walk_speed * mover.move_input.length()
	if not _collider:
		return speed
	if mover.is_crouching():
		return speed * mover.crouch_speed_scale
	return speed * (mover.sprint_speed_scale if mover.sprint_input else 1.0)


func _jump_speed() -> float:
	return Courses.ARCS[mover.get_class()][0]


func _note_step(height: float):
	_steps += absf(height)


func _note_wall_jump():
	_note_jump()
	_note_lock()


func _note_lock():
	_ability_lock_left = ABILITY_LOCK + TICK


func _note_jump():
	_jumped = true
