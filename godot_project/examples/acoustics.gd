extends Node3D
## Shows how loud a knock would be to the guard, from wherever the player stands.

const KNOCK_RADIUS := 20.0
const DOOR_SHUT := 4.0
const DOOR_OPEN := 6.0

@onready var _acoustics: LightfootAcoustics = $Acoustics
@onready var _player: Node3D = $Player
@onready var _door: Node3D = $Door
@onready var _vision: GuardVision = $Guard/Vision
@onready var _mark: Label3D = $Guard/Mark


func _physics_process(_delta: float) -> void:
	var loudness := _acoustics.get_loudness(_player.global_position, KNOCK_RADIUS, _vision)
	_mark.text = "%.2f" % loudness if _vision.alert_level == GuardVision.ALERT_CALM else "?"


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_B:
		Lightfoot.make_noise(_player.global_position, KNOCK_RADIUS, _player)
	elif key.physical_keycode == KEY_L:
		_door.position.x = DOOR_SHUT if _door.position.x == DOOR_OPEN else DOOR_OPEN
