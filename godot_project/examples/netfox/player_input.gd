extends Node
## One player's input under netfox. List `move`, `jump` and `dash` as the input properties.

## The stick is turned by this node's yaw before it is sent. No other peer has this camera.
@export var camera: Node3D

var move := Vector2.ZERO
var jump := false
var dash := false

# netfox's ticks are not the engine's, so a press is kept until one of them has taken it.
var _taps: Dictionary[StringName, bool] = {}


func _ready() -> void:
	get_node(^"/root/NetworkTime").connect(&"before_tick_loop", _gather)


func _input(event: InputEvent) -> void:
	for action: StringName in [&"jump", &"dash"]:
		if event.is_action_pressed(action):
			_taps[action] = true


func _gather() -> void:
	if not is_multiplayer_authority():
		return
	move = Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	if camera:
		move = move.rotated(-camera.global_rotation.y)
	jump = _taps.erase(&"jump") or Input.is_action_pressed(&"jump")
	dash = _taps.erase(&"dash") or Input.is_action_pressed(&"dash")
