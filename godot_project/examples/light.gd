extends Node3D
## Darkness as cover. The lamps are in the group "stealth_light", and the guard has a
## min_light_level.

@onready var _lamp: OmniLight3D = $Lamp
@onready var _target: LightfootTarget = $Player/LightfootTarget
@onready var _meter: ProgressBar = $Meter
@onready var _gem: ProgressBar = $Gem


func _process(_delta: float) -> void:
	_gem.value = _target.light_level
	_meter.value = Lightfoot.get_highest_awareness($Player)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.physical_keycode == KEY_L:
		_lamp.visible = not _lamp.visible
