extends VariableJumpBody
## Patrols or stands, goes to whatever his GuardVision notices, chases, searches and goes back.

## He has reached a target that he had spotted. It comes once in each chase.
signal caught(player: Node3D)

enum Task { PATROL, INVESTIGATE, CHASE, SEARCH, RETURN }

const Alarm := preload("alarm.gd")
const Navigator := preload("navigator.gd")
const PatrolStops := preload("patrol_stops.gd")
## How near he goes to what he investigates.
const INSPECTION_DISTANCE := 1.2
## A noise or a glimpse this far from the place that he is searching is a new lead.
const NEW_LEAD_DISTANCE := 0.5
## Radians a second.
const LOOK_AROUND_SPEED := 1.4

# Games extend this script, so whatever it gains is private.
const _Gaze := preload("gaze.gd")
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
# The place that he is investigating.
var _lead := Vector3.ZERO
var _navigator := Navigator.new(self)
var _gaze: _Gaze:
	get:
		return get_node_or_null(^"Gaze") as _Gaze

@onready var vision: GuardVision = $GuardVision
# Where he left his patrol, or where he stands guard.
@onready var _post := global_transform


func _physics_process(delta: float) -> void:
	steer(Vector3.ZERO)
	if not is_instance_valid(vision) or not vision.enabled:
		return
	_navigator.layers = navigation_layers
	_wait_left = maxf(_wait_left - delta, 0.0)
	_follow_senses()
	if _gaze:
		var has_focus := task == Task.CHASE or task == Task.INVESTIGATE
		_gaze.follow(_lead + Vector3.UP * _FOCUS_HEIGHT if has_focus else Vector3.INF, delta)
	speed_scale = {Task.INVESTIGATE: hurry_scale, Task.CHASE: chase_scale}.get(task, 1.0)
	match task:
		Task.PATROL:
			_patrol(delta)
		Task.INVESTIGATE:
			var has_arrived := _walk_to(_lead, INSPECTION_DISTANCE, delta)
			if has_arrived and _face(_lead - global_position, delta):
				_begin(Task.SEARCH, look_around_time)
		Task.CHASE:
			_chase(delta)
		Task.SEARCH:
			_search(delta)
		Task.RETURN:
			if _walk_to(_post.origin, 0.0, delta) and _face(-_post.basis.z, delta):
				_begin(Task.PATROL)


## For [code]Lightfoot.capture_level[/code], which saves his body and his senses by itself.
func capture_state() -> Dictionary:
	var state := {
		task = task,
		next_stop = _next_stop,
		wait_left = _wait_left,
		has_caught = _has_caught,
		lead = _lead,
		Gaze = _gaze.capture_state() if _gaze else {},
		post = _post,
		is_awake = is_instance_valid(vision) and vision.enabled,
		patrol = get_path_to(patrol) if _has_patrol() else NodePath(),
	}
	return state.merged(_navigator.capture_state())


func restore_state(state: Dictionary) -> void:
	task = state.task
	_next_stop = state.next_stop
	_wait_left = state.wait_left
	_has_caught = state.has_caught
	_lead = state.lead
	if _gaze:
		_gaze.restore_state(state.get("Gaze", {}) as Dictionary)
	_post = state.post
	# Older saves lack it.
	if state.has(&"patrol"):
		patrol = get_node_or_null(state.patrol as NodePath) as Path3D
	if is_instance_valid(vision) and vision.enabled != state.is_awake:
		vision.enabled = state.is_awake
	_navigator.restore_state(state)


# Polled, since the place of interest moves without a signal, and so does a quick load.
func _follow_senses() -> void:
	if vision.alert_level == GuardVision.ALERT_SPOTTED:
		_lead = vision.interest_position
		if task != Task.CHASE:
			_begin(Task.CHASE)
	elif vision.alert_level != GuardVision.ALERT_CALM:
		var is_new := vision.interest_position.distance_to(_lead) > NEW_LEAD_DISTANCE
		if is_new or task not in [Task.INVESTIGATE, Task.SEARCH]:
			_lead = vision.interest_position
			_begin(Task.INVESTIGATE)
	elif task == Task.CHASE:
		_begin(Task.RETURN)


func _begin(next: Task, wait := 0.0) -> void:
	task = next
	_wait_left = wait
	_has_caught = false
	_navigator.forget_path()


func _patrol(delta: float) -> void:
	_post = global_transform
	if _wait_left > 0.0 or not _has_patrol():
		return
	var stops := PatrolStops.along(patrol)
	if stops.is_empty():
		return
	var stop := stops[_next_stop % stops.size()]
	if _walk_to(patrol.to_global(stop), 0.0, delta):
		_next_stop = (_next_stop + 1) % stops.size()
		_begin(Task.PATROL, patrol_pause if PatrolStops.is_point(patrol.curve, stop) else 0.0)


func _has_patrol() -> bool:
	return is_instance_valid(patrol) and patrol.is_inside_tree()


func _chase(delta: float) -> void:
	if _walk_to(_lead, catch_distance * 0.9, delta):
		_face(_lead - global_position, delta)
	for target in vision.get_visible_targets():
		if not _has_caught and vision.is_spotted(target) and _is_in_reach(target):
			_has_caught = true
			if target.has_method(&"get_caught"):
				target.call(&"get_caught", self)
			caught.emit(target)
			return


func _is_in_reach(target: Node3D) -> bool:
	var offset := target.global_position - global_position
	return maxf(offset.slide(Vector3.UP).length(), absf(offset.y)) <= catch_distance


func _search(delta: float) -> void:
	if _wait_left == 0.0 and vision.alert_level == GuardVision.ALERT_CALM:
		_begin(Task.RETURN)
	elif vision.get_visible_targets().is_empty():
		rotate_y(LOOK_AROUND_SPEED * delta)


## Takes one tick's walk. True once he is as near as he will get.
func _walk_to(place: Vector3, near_enough: float, delta: float) -> bool:
	_navigator.prefers_straight = task == Task.PATROL
	var direction := _navigator.head_for(place, near_enough, delta)
	steer(direction)
	return direction == Vector3.ZERO


## Takes one tick's turn on the spot. True once he faces that way.
func _face(direction: Vector3, delta: float) -> bool:
	var angle := (-global_basis.z).signed_angle_to(direction.slide(Vector3.UP), Vector3.UP)
	var most := PI * delta / maxf(turn_time, delta)
	rotate_y(clampf(angle, -most, most))
	return absf(angle) <= most


func _on_player_spotted(player: Node3D) -> void:
	Alarm.raise(self, player.global_position, call_distance, not vision.auto_step)
