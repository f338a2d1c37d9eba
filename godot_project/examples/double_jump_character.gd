extends Node3D
## Says when the second jump is on, from DoubleJumpCharacter's signals.

@onready var _cue: Label3D = $Player/Cue


func _on_window_opened() -> void:
	_cue.text = "Now!"


func _on_window_closed() -> void:
	if _cue.text == "Now!":
		_cue.text = ""


func _on_double_jumped() -> void:
	_cue.text = "Double jump"


func _on_double_jump_missed(reason: int) -> void:
	_cue.text = "Too early" if reason == DoubleJumpCharacter.MISS_TOO_EARLY else "Too late"


func _on_landed(_fall_speed: float) -> void:
	_cue.text = ""
