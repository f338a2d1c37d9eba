extends VariableJumpBody
## Patrols or stands, goes to whatever his GuardVision notices, chases, searches and goes back.
##
## This script chooses his task. His children do the rest, and any of them may be missing.

## He has reached a target that he had spotted. It comes once in each chase.
signal caught(player: Node3D)

enum Task { PATROL, INVESTIGATE, CHASE, SEARCH, RETURN }

const Alarm := preload("alarm.gd")
const PatrolStops := preload("patrol_stops.gd")
## How near he goes to what he investigates.
const INSPECTION_DISTANCE := 1.2
## A noise or a glimpse this far from the place that he is searching is a new lead.
const NEW_LEAD_DISTANCE := 0.5
## Radians a second.
const LOOK_AROUND_SPEED := 1.4

# Games extend this script, so whatever it gains is private.
# gdlint: disable=load-constant-name
const _Crossbow := preload("crossbow.gd")
const _Gaze := preload("gaze.gd")
const _Hands := preload("hands.gd")
const _Pursuit := preload("pursuit.gd")
const _Search := preload("search.gd")
const _Terrain := preload("terrain.gd")
# gdlint: enable=load-constant-name
# The children that have a state to save.
const _PARTS: Array[String] = ["Crossbow", "Gaze", "Hands", "Knockout", "Search"]
# How near he goes to a patrol's point, to his post and to a place that he searches.
const _ARRIVAL_DISTANCE := 0.3
const _SEARCH_DISTANCE := 0.6
# A place that he cannot get this near to is not worth searching.
const _OUT_OF_REACH := 1.5
# The seconds between two tries at a post that he has been cut off from.
const _HOMESICK_TIME := 5.0
# He looks this far above the floor, where the middle of a target would be.
const _FOCUS_HEIGHT := 0.6

## He walks round it if its curve is closed, and to and fro if not. With none, he stands.
@export var patrol: Path3D
## How long he waits at each of the patrol's points.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var patrol_pause := 1.2
## He looks around for at least this long, and then until his GuardVision is calm.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var look_around_time := 3.0
## Multiplies his walking speed on the way to a noise or a glimpse.
@export_range(0.1, 5.0, 0.1, "or_greater") var hurry_scale := 1.7
## Multiplies his walking speed in a chase.
@export_range(0.1, 5.0, 0.1, "or_greater") var chase_scale := 3.0
## How near he has to come to catch a target.
@export_range(0.1, 5.0, 0.1, "or_greater", "suffix:m") var catch_distance := 1.1
## When he spots someone, the guards within this distance come to search. 0 calls nobody.
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var call_distance := 20.0
## The layers of the navigation mesh that he may use.
@export_flags_3d_navigation var navigation_layers := 1

## What he is doing.
var task := Task.PATROL

var _next_stop := 0
var _wait_left := 0.0
var _has_caught := false
var _is_cut_off := false
# The place that he is investigating.
var _lead := Vector3.ZERO
# What he looks at, if it is finite.
var _focus := Vector3.INF
var _last_visit := Vector3.INF
var _pursuit := _Pursuit.new(self)
var _navigator: LightfootNavigator:
	get:
		return get_node_or_null(^"Navigator") as LightfootNavigator
var _crossbow: _Crossbow:
	get:
		return get_node_or_null(^"Crossbow") as _Crossbow
var _gaze: _Gaze:
	get:
		return get_node_or_null(^"Gaze") as _Gaze
var _hands: _Hands:
	get:
		return get_node_or_null(^"Hands") as _Hands
var _search: _Search:
	get:
		return get_node_or_null(^"Search") as _Search

@onready var vision: GuardVision = $GuardVision
@onready var _terrain := _Terrain.new(self, vision)
# Where he left his patrol, or where he stands guard.
@onready var _post := global_transform
@onready var _calm_leap_cost: float = _navigator.leap_cost if _navigator else 1.0


func _physics_process(delta: float) -> void:
	steer(Vector3.ZERO)
	if _gaze:
		_gaze.follow(_focus + Vector3.UP * _FOCUS_HEIGHT, delta)
	if _hands:
		_hands.mind_doors(_navigator)
	_focus = Vector3.INF
	if is_instance_valid(vision) and vision.enabled and vision.is_inside_tree():
		_wait_left = maxf(_wait_left - delta, 0.0)
		_follow_senses()
		_set_pace()
		if _search:
			_search.advance(delta, _terrain)
		_do_task(delta)
	else:
		_halt()
		_stand_down()


## For [code]Lightfoot.capture_level[/code], which saves his body and his senses by itself.
func capture_state() -> Dictionary:
	var state := {
		task = task,
		next_stop = _next_stop,
		wait_left = _wait_left,
		has_caught = _has_caught,
		is_cut_off = _is_cut_off,
		lead = _lead,
		focus = _focus,
		last_visit = _last_visit,
		post = _post,
		is_awake = is_instance_valid(vision) and vision.enabled,
		patrol = get_path_to(patrol) if _has_patrol() else NodePath(),
		pursuit = _pursuit.capture_state(),
	}
	for part in _PARTS:
		if has_node(part) and get_node(part).has_method(&"capture_state"):
			state[part] = get_node(part).call(&"capture_state")
	return state


## Older saves lack some of the keys. What they say nothing of starts afresh.
func restore_state(state: Dictionary) -> void:
	task = state.task
	_next_stop = state.next_stop
	_wait_left = state.wait_left
	_has_caught = state.has_caught
	_is_cut_off = state.get("is_cut_off", false)
	_lead = state.lead
	_focus = state.get("focus", Vector3.INF)
	_last_visit = state.get("last_visit", Vector3.INF)
	_post = state.post
	if state.has(&"patrol"):
		patrol = get_node_or_null(state.patrol as NodePath) as Path3D
	_pursuit.restore_state(state.get("pursuit", {}) as Dictionary)
	for part in _PARTS:
		if has_node(part) and get_node(part).has_method(&"restore_state"):
			get_node(part).call(&"restore_state", state.get(part, {}))
	if is_instance_valid(vision) and vision.enabled != state.is_awake:
		vision.enabled = state.is_awake


# Polled, since the place of interest moves without a signal, and so does a quick load.
func _follow_senses() -> void:
	if vision.alert_level == GuardVision.ALERT_SPOTTED:
		if task != Task.CHASE:
			_begin(Task.CHASE)
			_pursuit.begin(vision.interest_position)
		_lead = vision.interest_position
	elif vision.alert_level != GuardVision.ALERT_CALM:
		var is_new := vision.interest_position.distance_to(_lead) > NEW_LEAD_DISTANCE
		if is_new or task not in [Task.INVESTIGATE, Task.SEARCH]:
			_lead = vision.interest_position
			# The search that follows a chase began when he lost sight of the target.
			if _is_worth_a_search() and (is_new or not _search.is_under_way()):
				_search.begin(_lead)
			_begin(Task.INVESTIGATE)
	elif task == Task.CHASE:
		_begin(Task.RETURN)


# A guard who suspects nothing puts a noise down to a cat.
func _is_worth_a_search() -> bool:
	var is_sure := vision.alert_level == GuardVision.ALERT_SEARCHING
	return _search and (is_sure or _search.is_wary() or _search.is_under_way())


func _begin(next: Task, wait := 0.0) -> void:
	task = next
	_wait_left = wait
	_has_caught = false
	if _crossbow and next != Task.CHASE:
		_crossbow.lower()
	if next == Task.RETURN:
		_stand_down()


func _stand_down() -> void:
	if _crossbow:
		_crossbow.lower()
	if _search:
		_search.end()


func _set_pace() -> void:
	var is_hurried := task == Task.INVESTIGATE or task == Task.SEARCH
	speed_scale = chase_scale if task == Task.CHASE else hurry_scale if is_hurried else 1.0
	var navigator := _navigator
	if navigator:
		# So that he gets home at a walk over a gap that he jumped at a run.
		navigator.leap_speed_scale = chase_scale
		navigator.leap_cost = 1.0 if task == Task.CHASE else _calm_leap_cost
		navigator.navigation_layers = navigation_layers


func _do_task(delta: float) -> void:
	match task:
		Task.PATROL:
			_patrol()
		Task.INVESTIGATE:
			_focus = _lead
			if _go_and_face(_lead, INSPECTION_DISTANCE, delta):
				_begin(Task.SEARCH, look_around_time)
				if _hands:
					_hands.mend_what_is_near()
		Task.CHASE:
			_chase(delta)
		Task.SEARCH:
			_hunt(delta)
		Task.RETURN:
			_return(delta)


func _patrol() -> void:
	var stops := PatrolStops.along(patrol) if _has_patrol() else PackedVector3Array()
	_is_cut_off = _is_cut_off and stops.is_empty()
	if is_grounded() and not _is_cut_off:
		_post = global_transform
	if _wait_left > 0.0 or stops.is_empty():
		_halt()
		if _is_cut_off and _wait_left == 0.0:
			_look_for_a_way_back()
		return
	var stop := stops[_next_stop % stops.size()]
	if _walk_to(patrol.to_global(stop), _ARRIVAL_DISTANCE):
		_next_stop = (_next_stop + 1) % stops.size()
		_wait_left = patrol_pause if PatrolStops.is_point(patrol.curve, stop) else 0.0


func _has_patrol() -> bool:
	return is_instance_valid(patrol) and patrol.is_inside_tree()


func _chase(delta: float) -> void:
	_focus = _lead
	var targets := vision.get_visible_targets().filter(vision.is_spotted)
	if _search:
		_search.make_wary()
		if targets:
			_search.end()
		elif not _search.is_under_way():
			_search.begin(_lead, true, _pursuit.heading)
	_pursuit.follow(_lead, delta)
	var crossbow := _crossbow
	if crossbow and not _has_caught:
		_pursuit.choose_weapon(targets, crossbow, _navigator, _terrain, catch_distance)
	var is_aiming := crossbow != null and crossbow.is_aiming()
	if is_aiming:
		_halt()
		_face(_lead - global_position, delta)
	else:
		_go_and_face(_lead, catch_distance * 0.9, delta)
	# A handler of a catch may free anything, so these come last.
	for target: Node3D in targets:
		if _Pursuit.is_in_reach(target.global_position - global_position, catch_distance):
			_catch(target)
			return
	if is_aiming:
		crossbow.advance(delta)


func _catch(target: Node3D) -> void:
	if _has_caught:
		return
	_has_caught = true
	if _crossbow:
		_crossbow.lower()
	if target.has_method(&"get_caught"):
		target.call(&"get_caught", self)
	caught.emit(target)


func _hunt(delta: float) -> void:
	var search := _search
	var place := search.find_next_place(delta) if search else Vector3.INF
	var is_done := _wait_left == 0.0 and (not search or search.is_over())
	if is_done and vision.alert_level == GuardVision.ALERT_CALM:
		_begin(Task.RETURN)
	elif not vision.get_visible_targets().is_empty():
		_halt()
		_focus = vision.last_seen_position
	elif not place.is_finite():
		_halt()
		rotate_y(LOOK_AROUND_SPEED * delta)
	else:
		_visit(place, delta)


func _visit(place: Vector3, delta: float) -> void:
	var is_new := place != _last_visit
	_last_visit = place
	_focus = place
	# A navigator that is under way would answer with its old route.
	if is_new:
		_halt()
	var is_there := _go_and_face(place, _SEARCH_DISTANCE, delta)
	if is_new or is_there:
		var shortfall := _Pursuit.find_end(self, _navigator, place).distance_to(place)
		if is_there or shortfall > _OUT_OF_REACH:
			_search.give_up_place(maxf(shortfall - _SEARCH_DISTANCE, 0.0))


func _return(delta: float) -> void:
	var chore := _hands.find_chore() if _hands else Vector3.INF
	if chore.is_finite():
		if _go_and_face(chore, INSPECTION_DISTANCE, delta):
			_hands.finish_chore()
	elif _walk_to(_post.origin, _ARRIVAL_DISTANCE) and _face(-_post.basis.z, delta):
		_is_cut_off = _navigator and _navigator.status == LightfootNavigator.STATUS_UNREACHABLE
		_begin(Task.PATROL, _HOMESICK_TIME if _is_cut_off else 0.0)


func _look_for_a_way_back() -> void:
	_wait_left = _HOMESICK_TIME
	if _navigator and _navigator.get_travel_time(_post.origin) < INF:
		_begin(Task.RETURN)


## One tick of going to the floor under a place. True once he is as near as he will get.
func _walk_to(place: Vector3, near_enough: float) -> bool:
	var navigator := _navigator
	if not navigator:
		return true
	navigator.go_to(_terrain.ground(place), near_enough)
	return navigator.status != LightfootNavigator.STATUS_MOVING


func _go_and_face(place: Vector3, near_enough: float, delta: float) -> bool:
	return _walk_to(place, near_enough) and _face(place - global_position, delta)


func _halt() -> void:
	if _navigator:
		_navigator.stop()


## Takes one tick's turn on the spot. True once he faces that way.
func _face(direction: Vector3, delta: float) -> bool:
	var angle := (-global_basis.z).signed_angle_to(direction.slide(Vector3.UP), Vector3.UP)
	var most := PI * delta / maxf(turn_time, delta)
	rotate_y(clampf(angle, -most, most))
	return absf(angle) <= most


func _on_player_spotted(player: Node3D) -> void:
	Alarm.raise(self, player.global_position, call_distance, not vision.auto_step)
