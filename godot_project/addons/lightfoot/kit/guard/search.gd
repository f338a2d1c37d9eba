extends Node
## Chooses where a guard looks for a target that he has lost, and keeps him wary afterwards.
##
## Guards who search near each other share one occupancy map. It is made from what they have seen
## and from the level, and never from where the target really is.

const OccupancyMap := preload("occupancy_map.gd")
const Terrain := preload("terrain.gd")
const NO_CELL := -1
## News of the target starts a map afresh, unless the map began there within this many seconds.
const SAME_NEWS_TIME := 2.0
## He looks for a target that crouches.
const SIGHT_HEIGHT := 0.45
## He takes in only the cells within 45° of straight ahead.
const LEAST_ALIGNMENT := 0.7
## These two bound the work of one tick.
const CELLS_IN_A_TICK := 64
const LOOKS_IN_A_TICK := 6
## More guards than this on one map stay where they are, and look around.
const LARGEST_PARTY := 6
## A cell this many metres away is half as attractive as one at his feet.
const LAZINESS := 6.0
## He would rather not go this near to where a colleague is going.
const ELBOW_ROOM := 6.0
## Multiplies his [code]time_to_spot_player[/code] while he is wary. Halving is undone exactly.
const WARY_SCALE := 0.5
## What it multiplies. The meter's drain is relative to its fill, and should not get faster.
const WARY_PROPERTIES: Array[StringName] = [&"time_to_spot_player", &"drain_rate"]

static var _maps: Array[WeakRef] = []

## Off, he only looks around where he lost the target, and does not grow wary.
@export var enabled := true
## How far he searches from where the target was lost.
@export_range(1.0, 25.0, 0.5, "or_greater", "suffix:m") var radius := 12.0
## He gives up after this long, even if there are places left.
@export_range(0.0, 120.0, 1.0, "or_greater", "suffix:s") var give_up_time := 30.0
## For this long after a chase or a find he spots twice as fast, and searches round every noise.
@export_range(0.0, 300.0, 1.0, "or_greater", "suffix:s") var wary_time := 60.0
@export var vision: GuardVision

var _map: OccupancyMap
var _goal := NO_CELL
# The map's, when he chose the goal.
var _edition := 0
# The map's age, as of his last tick.
var _map_age := 0.0
var _next_to_look_at := 0
var _searched_time := 0.0
var _wary_left := 0.0
# The values that wariness has given to his GuardVision.
var _sharpened: Dictionary[StringName, float] = {}


func _enter_tree() -> void:
	Lightfoot.evidence_found.connect(_on_evidence_found)


func _exit_tree() -> void:
	Lightfoot.evidence_found.disconnect(_on_evidence_found)
	end()
	_sharpen(false)


## The target has been at [param place]. If he [param saw_it_leave], it went along [param heading].
func begin(place: Vector3, saw_it_leave := false, heading := Vector3.ZERO) -> void:
	end()
	if not enabled:
		return
	_map = _find_map_near(place)
	if not _map:
		_map = _open_map()
	if _map.age > SAME_NEWS_TIME or _map.origin.distance_to(place) > OccupancyMap.CELL:
		_map.restart(place, radius, saw_it_leave, heading)
	_map_age = _map.age


func end() -> void:
	_drop_goal()
	_map = null
	_next_to_look_at = 0
	_searched_time = 0.0


func is_under_way() -> bool:
	return _map != null


## One tick, whatever he is doing.
func advance(delta: float, terrain: Terrain) -> void:
	_wary_left = maxf(_wary_left - delta, 0.0) if enabled else 0.0
	_sharpen(is_wary())
	if not enabled:
		end()
	elif is_under_way():
		# Of the guards on a map, the first to have his tick moves it on.
		if _map.age == _map_age:
			_map.advance(delta, terrain)
		_map_age = _map.age
		_look()


## One tick of searching. It gives the place to go to, or [code]Vector3.INF[/code] for none.
func find_next_place(delta: float) -> Vector3:
	if not is_under_way():
		return Vector3.INF
	_searched_time += delta
	if _has_goal() and _map.states[_goal] == OccupancyMap.State.OPEN and not _is_out_of_time():
		return _map.places[_goal]
	_drop_goal()
	if not _is_out_of_time() and _map.claims.size() < LARGEST_PARTY:
		_choose_goal()
	return _map.places[_goal] if _has_goal() else Vector3.INF


## Whether he has nowhere to go, and nowhere to wait for.
func is_over() -> bool:
	return not is_under_way() or _is_out_of_time() or not (_has_goal() or _map.is_spreading())


## He will get no nearer to his place than [param distance], and so to none that is as near to it.
func give_up_place(distance: float) -> void:
	var goal := _map.places[_goal]
	for cell in _map.places.size():
		if _map.places[cell].distance_to(goal) <= distance:
			_map.clear(cell)


func make_wary() -> void:
	_wary_left = wary_time if enabled else 0.0


func is_wary() -> bool:
	return _wary_left > 0.0


## Of the guards on a map, the first in the tree saves it. He is also the first to be restored.
func capture_state() -> Dictionary:
	var state := {
		goal = _goal,
		edition = _edition,
		map_age = _map_age,
		next_to_look_at = _next_to_look_at,
		searched_time = _searched_time,
		wary_left = _wary_left,
	}
	if is_under_way():
		var saver := _map.saver if is_instance_valid(_map.saver) else self
		if saver.get(&"_map") == _map and is_greater_than(saver):
			state.map_saver = get_path_to(saver)
		else:
			_map.saver = self
			state.map = _map.capture_state()
	return state


func restore_state(state: Dictionary) -> void:
	end()
	_goal = state.get("goal", NO_CELL)
	_edition = state.get("edition", 0)
	_map_age = state.get("map_age", 0.0)
	_next_to_look_at = state.get("next_to_look_at", 0)
	_searched_time = state.get("searched_time", 0.0)
	_wary_left = state.get("wary_left", 0.0)
	_sharpen(is_wary())
	if state.has("map"):
		_map = _open_map()
		_map.restore_state(state.map as Dictionary)
	elif has_node(state.get("map_saver", NodePath()) as NodePath):
		_map = get_node(state.map_saver as NodePath).get(&"_map")
	if not is_under_way():
		_goal = NO_CELL


func _open_map() -> OccupancyMap:
	var map := OccupancyMap.new()
	map.world = get_viewport().find_world_3d()
	_maps = _maps.filter(func(it: WeakRef) -> bool: return it.get_ref() != null)
	_maps.append(weakref(map))
	return map


func _find_map_near(place: Vector3) -> OccupancyMap:
	var world := get_viewport().find_world_3d()
	var nearest: OccupancyMap
	var distance := radius
	for entry in _maps:
		var map: OccupancyMap = entry.get_ref()
		if map and map.world == world and map.origin.distance_to(place) < distance:
			nearest = map
			distance = map.origin.distance_to(place)
	return nearest


# Goes round the cells, a few in each tick, and clears those that he sees.
func _look() -> void:
	var eye := vision.global_transform
	var looks := 0
	for _turn in mini(CELLS_IN_A_TICK, _map.places.size()):
		var cell := _next_to_look_at % _map.places.size()
		_next_to_look_at = cell + 1
		var point := _map.places[cell] + Vector3.UP * SIGHT_HEIGHT
		if _map.is_unseen(cell) and _may_see(eye, point, _map.is_cover(cell)):
			if vision.time_to_spot_at(point) < INF:
				_map.clear(cell)
			looks += 1
			if looks == LOOKS_IN_A_TICK:
				return


func _may_see(eye: Transform3D, point: Vector3, is_in_cover: bool) -> bool:
	var line := point - eye.origin
	if line.length() < vision.near_sense_radius:
		return true
	return not is_in_cover and line.normalized().dot(-eye.basis.z.normalized()) > LEAST_ALIGNMENT


func _choose_goal() -> void:
	var eye := vision.global_transform
	var ahead := -eye.basis.z.normalized()
	var best := 0.0
	for cell in _map.places.size():
		if _map.states[cell] != OccupancyMap.State.OPEN:
			continue
		var place := _map.places[cell]
		var way := place - eye.origin
		var appeal := _map.get_chance(cell) / (LAZINESS + way.length())
		# Turning back for each cell would have him dither.
		appeal *= 2.0 + ahead.dot(way.normalized())
		for claim in _map.claims:
			appeal *= clampf(place.distance_to(_map.places[claim]) / ELBOW_ROOM, 0.0, 1.0) ** 2
		if appeal > best:
			best = appeal
			_goal = cell
	if _goal != NO_CELL:
		_edition = _map.edition
		_map.claims.append(_goal)


func _has_goal() -> bool:
	return _goal != NO_CELL and _edition == _map.edition


func _drop_goal() -> void:
	if _has_goal():
		_map.claims.erase(_goal)
	_goal = NO_CELL


func _is_out_of_time() -> bool:
	return _searched_time >= give_up_time


func _sharpen(is_keen: bool) -> void:
	if is_keen != _sharpened.is_empty() or not is_instance_valid(vision):
		return
	for property in WARY_PROPERTIES:
		var value: float = vision.get(property)
		if is_keen:
			vision.set(property, value * WARY_SCALE)
			_sharpened[property] = vision.get(property)
		# A value that the game has set in the meantime stays.
		elif value == _sharpened[property]:
			vision.set(property, value / WARY_SCALE)
	if not is_keen:
		_sharpened.clear()


func _on_evidence_found(finder: GuardVision, _evidence: LightfootEvidence) -> void:
	if is_instance_valid(finder) and finder == vision:
		make_wary()
