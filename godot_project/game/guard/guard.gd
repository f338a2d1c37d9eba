class_name SampleGuard
extends VariableJumpBody
## Patrols a path, walks over to whatever its GuardVision notices, looks around and goes back.

enum Task { PATROL, INVESTIGATE, SEARCH, RETURN }

const ARRIVAL_DISTANCE := 0.3
## How near he goes to what he investigates.
const INSPECTION_DISTANCE := 1.2
const PATROL_PAUSE := 1.2
const HURRY := 1.7
## Radians a second.
const SEARCH_TURN_SPEED := 1.4

## He walks straight from each of its points to the next, and from the last to the first.
@export var route: Path3D

var task := Task.PATROL

var _waypoint := 0
var _pause_left := 0.0

@onready var vision: GuardVision = $GuardVision
@onready var _agent: NavigationAgent3D = $NavigationAgent3D


func _physics_process(delta: float) -> void:
	steer(Vector3.ZERO)
	speed_scale = HURRY if task == Task.INVESTIGATE else 1.0
	match task:
		Task.PATROL:
			_patrol(delta)
		Task.INVESTIGATE:
			if _navigate_to(vision.interest_position, INSPECTION_DISTANCE):
				task = Task.SEARCH
		Task.SEARCH:
			if vision.get_visible_targets().is_empty():
				rotate_y(SEARCH_TURN_SPEED * delta)
		Task.RETURN:
			if _navigate_to(_get_waypoint(), ARRIVAL_DISTANCE):
				task = Task.PATROL


func save_state() -> Dictionary:
	return {
		body = capture_snapshot(),
		vision = vision.capture_snapshot(),
		task = task,
		waypoint = _waypoint,
		pause_left = _pause_left,
	}


func load_state(state: Dictionary) -> void:
	restore_snapshot(state.body)
	vision.restore_snapshot(state.vision)
	reset_physics_interpolation()
	task = state.task
	_waypoint = state.waypoint
	_pause_left = state.pause_left
	# The agent's path starts where he no longer is. Setting a target drops it.
	_agent.target_position = global_position


# Patrols do without the navigation map. It is built on another thread, and waiting for it
# would start each run on a different tick, which a replay could not follow.
func _patrol(delta: float) -> void:
	if _pause_left > 0.0:
		_pause_left -= delta
	elif _flat_offset_to(_get_waypoint()).length() > ARRIVAL_DISTANCE:
		steer(_flat_offset_to(_get_waypoint()).normalized())
	else:
		_waypoint = (_waypoint + 1) % route.curve.point_count
		_pause_left = PATROL_PAUSE


## Takes one tick's walk towards [param place]. True once he is as near as he will get.
func _navigate_to(place: Vector3, near_enough: float) -> bool:
	if not _agent.target_position.is_equal_approx(place):
		_agent.target_position = place
	if _flat_offset_to(place).length() <= near_enough or _agent.is_navigation_finished():
		return true
	steer(_flat_offset_to(_agent.get_next_path_position()).normalized())
	return false


func _get_waypoint() -> Vector3:
	return route.to_global(route.curve.get_point_position(_waypoint))


func _flat_offset_to(place: Vector3) -> Vector3:
	return (place - global_position).slide(Vector3.UP)


func _on_alert_changed(level: int) -> void:
	task = Task.RETURN if level == GuardVision.ALERT_CALM else Task.INVESTIGATE


# A second noise or glimpse leaves the alert level as it is, but moves the place to look.
func _on_noise_heard(_location: Vector3, _source: Node) -> void:
	task = Task.INVESTIGATE


func _on_sight_gained(_player: Node3D) -> void:
	if task == Task.SEARCH:
		task = Task.INVESTIGATE


func _on_player_spotted(player: Node3D) -> void:
	for colleague: SampleGuard in get_tree().get_nodes_in_group(&"guards"):
		if colleague != self:
			colleague.vision.raise_alert(player.global_position)
