extends RefCounted
## Finds a guard's way: on the navigation mesh if he stands on one, else straight, and in both cases
## round whatever is just ahead of him.
##
## It keeps its own path, because a NavigationAgent3D's cannot be put in a save.

const Obstacles := preload("obstacles.gd")
## Asked for by name, so that this compiles in an export template without navigation.
const SERVER := &"NavigationServer3D"
const ARRIVAL_DISTANCE := 0.3
## The path is found again once the goal has moved this far.
const REPLAN_DISTANCE := 0.3
## A mesh that is farther from him than this is not the one that he stands on.
const MESH_DISTANCE := 1.5
## He gives up after this many seconds in which he has not come PROGRESS metres nearer.
const PATIENCE := 4.0
const PROGRESS := 0.1
## The turns that he tries, in degrees, to get round something.
const SIDESTEPS: Array[float] = [30.0, 60.0, 90.0, 120.0]

var layers := 1
## Leaves the mesh alone while the straight line is free. The mesh is built on another thread, so
## a walk that waited for it would start on a different tick in each run, and spoil replays.
var prefers_straight := false

var _body: VariableJumpBody
var _goal := Vector3.ZERO
var _corners := PackedVector3Array()
var _is_on_mesh := false
# The least distance to the next corner so far, and the seconds since it last shrank.
var _nearest := 0.0
var _stalled_time := 0.0
# 1 while he goes round something to his left, -1 to his right, else 0.
var _side := 0


func _init(body: VariableJumpBody) -> void:
	_body = body


## The direction for this tick. It is zero once he is near enough, or as near as he will get.
func head_for(goal: Vector3, near_enough: float, delta: float) -> Vector3:
	if _corners.is_empty() or goal.distance_to(_goal) > REPLAN_DISTANCE:
		_plan(goal)
	elif _side != 0 and not _is_on_mesh:
		_take_mesh()
	while _corners.size() > 1 and _offset_to(_corners[0]).length() < ARRIVAL_DISTANCE:
		_follow(_corners.slice(1))
	var offset := _offset_to(_corners[0])
	var is_near := offset.length() < ARRIVAL_DISTANCE or _offset_to(goal).length() <= near_enough
	if (is_near and _corners.size() == 1) or _stalled_time > PATIENCE:
		return Vector3.ZERO

	var is_free := Obstacles.can_walk(_body, offset)
	_stalled_time += delta
	if offset.length() < _nearest - PROGRESS:
		_nearest = offset.length()
		_stalled_time = 0.0
		_side = 0 if is_free else _side
	return offset.normalized() if is_free else _sidestep(offset.normalized())


func forget_path() -> void:
	_corners = PackedVector3Array()


func capture_state() -> Dictionary:
	return {
		goal = _goal,
		corners = _corners,
		is_on_mesh = _is_on_mesh,
		nearest = _nearest,
		stalled_time = _stalled_time,
		side = _side,
	}


func restore_state(state: Dictionary) -> void:
	_goal = state.goal
	_corners = state.corners
	_is_on_mesh = state.is_on_mesh
	_nearest = state.nearest
	_stalled_time = state.stalled_time
	_side = state.side


func _plan(goal: Vector3) -> void:
	_goal = goal
	_is_on_mesh = false
	_follow([goal])
	if not (prefers_straight and Obstacles.is_clear(_body, _offset_to(goal))):
		_take_mesh()


func _take_mesh() -> void:
	if not Engine.has_singleton(SERVER):
		return
	var server := Engine.get_singleton(SERVER)
	var map: RID = _body.get_world_3d().get(&"navigation_map")
	if server.call(&"map_get_iteration_id", map) == 0:
		return
	var start := _body.global_position
	var path: PackedVector3Array = server.call(&"map_get_path", map, start, _goal, true, layers)
	if not path.is_empty() and path[0].distance_to(start) < MESH_DISTANCE:
		_is_on_mesh = true
		_follow(path)


func _follow(corners: PackedVector3Array) -> void:
	_corners = corners
	_nearest = _offset_to(corners[0]).length()
	_stalled_time = 0.0


# He keeps to the side that he chose, or he would dither in front of a wall. Trying the right
# first lets two guards who meet pass each other.
func _sidestep(ahead: Vector3) -> Vector3:
	for degrees in SIDESTEPS:
		for side: int in [_side] if _side != 0 else [-1, 1]:
			var direction := ahead.rotated(Vector3.UP, deg_to_rad(degrees) * side)
			if Obstacles.can_walk(_body, direction):
				_side = side
				return direction
	_side = -_side
	# Hemmed in. A direction too short to walk on tells the guard that he has not arrived.
	return ahead * _body.input_dead_zone / 2.0


func _offset_to(place: Vector3) -> Vector3:
	return (place - _body.global_position).slide(Vector3.UP)
