extends VariableJumpBody
## Walks to and fro as Godot's manual shows it, with a NavigationAgent3D.

var ends: Array[Vector3] = []

var _agent := NavigationAgent3D.new()


func _init() -> void:
	add_child(_agent)


func _physics_process(_delta: float) -> void:
	if _agent.is_navigation_finished():
		ends.reverse()
		_agent.target_position = ends[0]
	steer(global_position.direction_to(_agent.get_next_path_position()))
