extends VariableJumpBody
## Follows Godot's own NavigationAgent3D to and fro, over the links that LightfootLinks offers it.
##
## The agent knows only where a link starts and ends, so the jump is left to this script.

## Where it goes first. It then comes back.
@export var goal: Node3D

@onready var _agent: NavigationAgent3D = $Agent
@onready var _ends: Array[Vector3] = [goal.global_position, global_position]


func _physics_process(_delta: float) -> void:
	jump_input = jump_input and not is_grounded()
	if global_position.distance_to(_ends[0]) < 1.0:
		_ends.reverse()
	if _agent.is_navigation_finished():
		_agent.target_position = _ends[0]
	var way := (_agent.get_next_path_position() - global_position).slide(Vector3.UP)
	steer(way.limit_length(0.5) * 2.0)


func _on_link_reached(_details: Dictionary) -> void:
	jump_input = true
