extends Node3D
## Shows how high the last jump went.

var _ground_height := 0.0
var _peak := 0.0

@onready var _player: VariableJumpBody = $Player
@onready var _cue: Label3D = $Player/Cue


func _physics_process(_delta: float) -> void:
	if _player.is_grounded():
		_ground_height = _player.position.y
	elif _player.position.y - _ground_height > _peak:
		_peak = _player.position.y - _ground_height
		_cue.text = "%.1f m" % _peak


func _on_jumped() -> void:
	_peak = 0.0
