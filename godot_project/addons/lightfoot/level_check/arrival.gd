extends RefCounted
## Tells when a mover has reached a goal, which the game may free as the player comes near.

var _goal: Node3D
var _radius: float
# Takes the place of a goal that is gone, unless that was an area.
var _last_place := Vector3.INF


func _init(goal: Variant, radius: float) -> void:
	_goal = goal if is_instance_valid(goal) else null
	_radius = radius


func has_come(mover: Node3D) -> bool:
	if mover == null or not mover.is_inside_tree():
		return false
	if is_instance_valid(_goal) and _goal.is_inside_tree():
		_last_place = Vector3.INF if _goal is Area3D else _goal.global_position
		return LightfootRouteFinder.is_at_goal(mover, _goal, _radius)
	return mover.global_position.distance_to(_last_place) <= _radius
