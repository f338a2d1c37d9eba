extends Node3D
## The coins have no code for saving: a load brings back those that were there at the save.

@onready var _saves: LightfootSaves = $Saves


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo:
		return
	if key.physical_keycode == KEY_K:
		_saves.save()
	elif key.physical_keycode == KEY_L and _saves.has_save():
		_saves.load_slot()
