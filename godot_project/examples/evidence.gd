extends Node3D
## The sack is a LightfootEvidence that is switched on while it lies on the floor.

@onready var _player: Node3D = $Player
@onready var _sack: LightfootEvidence = $Sack
@onready var _mark: Label3D = $Guard/Mark


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.physical_keycode == KEY_L:
		_sack.position = _player.position + Vector3.UP * 0.25
		_sack.enabled = not _sack.enabled
		_sack.visible = _sack.enabled
		_sack.reset()
		_mark.text = ""


func _on_sack_found(_guard: GuardVision) -> void:
	_mark.text = "Thief!"
