extends RefCounted
## Where a lost target may be. A chance spreads over a grid on the floor, from the place where the
## target was lost and as fast as it can run. A cell that has been looked at has none left. If the
## target has only just left, the chance does not spread far over ground that a guard is watching.

enum State {
	## The chance has just got here.
	FRONT,
	## It was seen while it was on the front.
	WATCHED,
	## The target may be here.
	OPEN,
	CLEARED,
}

const Terrain := preload("terrain.gd")
## The width of a cell, in metres. A wider one would miss doorways.
const CELL := 1.0
## Floors that are nearer than this, one above the other, share a cell.
const STOREY := 1.5
const STEPS: Array[Vector2] = [
	Vector2(0, -1),
	Vector2(1, 0),
	Vector2(0, 1),
	Vector2(-1, 0),
	Vector2(1, -1),
	Vector2(1, 1),
	Vector2(-1, 1),
	Vector2(-1, -1),
]
## The seconds in which the target crosses a cell, at a sprint and with a dash.
const STEP_TIME := 0.12
## The most cells in a row that a target can dart across while a guard is watching them.
const LONGEST_DART := 3
## The heights at which the target may pass from a cell to the next: on foot, and by jumps.
const LIFTS: Array[float] = [0.5, 1.6, 2.8]
const LONGEST_LADDER := 12.0
const DEEPEST_DROP := 6.0
## What is left of a chance after a step across the target's heading, and what a step along it adds.
const DECAY := 0.88
const MOMENTUM := 0.08
## Multiplies the chance of a cell in a LightfootCover.
const COVER_APPEAL := 4.0
## These two bound the work of one tick, and the size of a quick save.
const SPREADS_IN_A_TICK := 5
const MOST_CELLS := 2000
## What a quick save holds.
const SAVED: Array[StringName] = [
	&"origin",
	&"age",
	&"edition",
	&"places",
	&"states",
	&"claims",
	&"_heading",
	&"_is_fresh",
	&"_radius",
	&"_chances",
	&"_covers",
	&"_darts",
	&"_front",
	&"_due",
	&"_known",
]

var world: World3D
## The node whose part of a quick save last held this map.
var saver: Node
var origin := Vector3.INF
## The seconds since the target was at the origin.
var age := 0.0
## Rises whenever the cells are made anew.
var edition := 0
## Each cell's point on the floor.
var places := PackedVector3Array()
var states := PackedByteArray()
## The cells that guards are on their way to.
var claims := PackedInt32Array()

var _heading := Vector3.ZERO
var _is_fresh := false
var _radius := 0.0
var _chances := PackedFloat32Array()
var _covers := PackedByteArray()
# How many watched cells in a row the chance has crossed, to get to each.
var _darts := PackedByteArray()
# A queue of cells, and the age at which the chance spreads from each.
var _front := PackedInt32Array()
var _due := PackedFloat32Array()
# The grid's cells that the chance has got to.
var _known: Dictionary[Vector3i, bool] = {}
var _dot := SphereShape3D.new()
var _surroundings := SphereShape3D.new()


func _init() -> void:
	_dot.radius = 0.05
	_surroundings.radius = CELL


## Forgets all, since the target has been at [param place]. If that news [param is_fresh], it has
## only just left, along [param heading].
func restart(place: Vector3, radius: float, is_fresh: bool, heading: Vector3) -> void:
	origin = place
	age = 0.0
	edition += 1
	_heading = heading
	_is_fresh = is_fresh
	_radius = radius
	places.clear()
	states.clear()
	claims.clear()
	_chances.clear()
	_covers.clear()
	_darts.clear()
	_front.clear()
	_due.clear()
	_known.clear()
	_enqueue(_add(place, 1.0, false), 0.0)


## One tick.
func advance(delta: float, terrain: Terrain) -> void:
	age += delta
	for _turn in SPREADS_IN_A_TICK:
		if _front.is_empty() or _due[0] > age:
			return
		var cell := _front[0]
		_front.remove_at(0)
		_due.remove_at(0)
		_spread_from(cell, terrain)


func is_spreading() -> bool:
	return not _front.is_empty()


func is_cover(cell: int) -> bool:
	return _covers[cell] == 1


func get_chance(cell: int) -> float:
	return _chances[cell] * (COVER_APPEAL if is_cover(cell) else 1.0)


func is_unseen(cell: int) -> bool:
	return states[cell] == State.OPEN or states[cell] == State.FRONT


## A guard has seen that the target is not there.
func clear(cell: int) -> void:
	if is_unseen(cell):
		states[cell] = State.WATCHED if states[cell] == State.FRONT else State.CLEARED


func capture_state() -> Dictionary:
	var state := {}
	for property in SAVED:
		state[property] = get(property)
	return state.duplicate(true)


func restore_state(state: Dictionary) -> void:
	var copy := state.duplicate(true)
	for property in SAVED:
		set(property, copy[property])


func _spread_from(cell: int, terrain: Terrain) -> void:
	var is_watched := states[cell] == State.WATCHED
	states[cell] = State.CLEARED if is_watched else State.OPEN
	_darts[cell] = _darts[cell] + 1 if is_watched and _is_fresh else 0
	if _darts[cell] > LONGEST_DART:
		return

	var lifts: Array[float] = LIFTS.duplicate()
	for hit in terrain.find_areas(places[cell] + Vector3.UP * LIFTS[0], _surroundings):
		if _hides(hit.collider):
			_add_hiding_place(cell, hit, terrain)
		elif hit.collider is LightfootZone and hit.collider.climbable:
			while lifts.back() < LONGEST_LADDER:
				lifts.append(lifts.back() + STOREY)
	for step in STEPS:
		_take_step(cell, Vector3(step.x, 0.0, step.y), lifts, terrain)


func _take_step(cell: int, step: Vector3, lifts: Array[float], terrain: Terrain) -> void:
	var from := places[cell]
	var to := from.snapped(Vector3(CELL, 0.0, CELL)) + step * CELL
	if _key(to) in _known or to.distance_to(origin) > _radius or places.size() >= MOST_CELLS:
		return
	var place := _find_landing(from, to, lifts, terrain)
	if place.is_finite() and _key(place) not in _known:
		var left := (DECAY + MOMENTUM * _heading.dot(step.normalized())) ** step.length()
		var areas := terrain.find_areas(place + Vector3.UP * 0.1, _dot)
		var is_in_cover := areas.any(func(hit: Dictionary) -> bool: return _hides(hit.collider))
		var next := _add(place, _chances[cell] * left, is_in_cover)
		_darts[next] = _darts[cell]
		_enqueue(next, STEP_TIME)


# By the lowest way across that is clear.
func _find_landing(from: Vector3, to: Vector3, lifts: Array[float], terrain: Terrain) -> Vector3:
	for lift in lifts:
		var rise := Vector3.UP * lift
		if lift > lifts[0] and not terrain.is_clear(from + Vector3.UP * lifts[0], from + rise):
			break
		if terrain.is_clear(from + rise, to + rise):
			return terrain.find_floor(to + rise, lift + DEEPEST_DROP)
	return Vector3.INF


# A wardrobe may fit between the grid's points, so the middle of a cover gets a cell off the grid.
func _add_hiding_place(beside: int, hit: Dictionary, terrain: Terrain) -> void:
	var cover: LightfootCover = hit.collider
	var shape := cover.shape_owner_get_transform(cover.shape_find_owner(hit.shape as int))
	var place := terrain.ground(cover.to_global(shape.origin))
	if place not in places and place.distance_to(origin) <= _radius:
		states[_add(place, _chances[beside], true)] = State.OPEN


func _add(place: Vector3, chance: float, is_in_cover: bool) -> int:
	places.append(place)
	states.append(State.FRONT)
	_darts.append(0)
	_chances.append(chance)
	_covers.append(int(is_in_cover))
	return places.size() - 1


func _enqueue(cell: int, wait: float) -> void:
	_known[_key(places[cell])] = true
	_front.append(cell)
	_due.append(age + wait)


func _hides(area: Variant) -> bool:
	return area is LightfootCover and (area.visibility_scale < 1.0 or area.blocks_sight)


func _key(place: Vector3) -> Vector3i:
	return Vector3i((place / Vector3(CELL, STOREY, CELL)).round())
