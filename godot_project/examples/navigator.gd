extends Node3D
## Sends the runner to whatever is clicked, and shows what his navigator says.

const RAY_LENGTH := 100.0

var _clicks: Array[Vector2] = []

@onready var _navigator: LightfootNavigator = $Player/Navigator
@onready var _note: Label3D = $Player/Note
@onready var _camera: Camera3D = $Camera
@onready var _flag: Node3D = $Flag


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		_clicks.append(click.position)


# The world may be queried only in a physics tick.
func _physics_process(_delta: float) -> void:
	for pointer in _clicks:
		var eye := _camera.project_ray_origin(pointer)
		var end := eye + _camera.project_ray_normal(pointer) * RAY_LENGTH
		var ray := PhysicsRayQueryParameters3D.create(eye, end)
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		if hit:
			_flag.global_position = hit.position
			_note.text = ""
			_navigator.go_to(_flag.global_position)
	_clicks.clear()


func _on_move_started(kind: StringName) -> void:
	_note.text = kind


func _on_arrived() -> void:
	_note.text = "Here"


func _on_gave_up() -> void:
	_note.text = "No way there"
