extends LightfootInteractable
## Something that is taken by touch. It hides and is not freed, so any quick save can put it back.

const Speaker := preload("../sounds/speaker.gd")

@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
@export var sound: AudioStream

var is_taken := false:
	set(value):
		is_taken = value
		enabled = not value
		($Model as Node3D).visible = not value

@onready var _speaker: Speaker = $Speaker


func capture_state() -> Dictionary:
	return {is_taken = is_taken}


func restore_state(state: Dictionary) -> void:
	is_taken = state.is_taken


func _on_used(_by: Node3D) -> void:
	is_taken = true
	_speaker.say(sound)
