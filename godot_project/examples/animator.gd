extends Node3D
## Names the animator's state. The animations themselves need no script.

@onready var _cue: Label3D = $Player/Cue


func _on_state_changed(_from: StringName, to: StringName) -> void:
	_cue.text = to
