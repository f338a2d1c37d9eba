extends Node3D
## Tells when a mover has reached a goal. The game may free the goal as the player comes near, so
## this node keeps to its place and then stands in for it.

var _goal: Node3D
var _radius: float
# Nothing can stand in for an area's shape.
var _can_stand_in := false


func _init(goal: Variant, radius: float) -> void:
	_goal = goal if is_instance_valid(goal) else null
	_radius = radius


func has_come(mover: Node3D) -> bool:
	if mover == null or not mover.is_inside_tree():
		return false
	if is_instance_valid(_goal) and _goal.is_inside_tree():
		_can_stand_in = _goal is not Area3D
		position = _goal.global_position
		return LightfootRouteFinder.is_at_goal(mover, _goal, _radius)
	return _can_stand_in and LightfootRouteFinder.is_at_goal(mover, self, _radius)
