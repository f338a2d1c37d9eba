extends LightfootCover
## A place to hide, or to hide a body. Its back is towards -Z, and the player walks in at the front.

const Speaker := preload("../sounds/speaker.gd")

## It is 1.4 m wide, 2.2 m tall and 1.2 m deep, with its origin at the middle of its floor.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
## Plays as the player goes in or out.
@export var sound: AudioStream

@onready var _speaker: Speaker = $Speaker


func _on_body_passed(body: Node3D) -> void:
	if body is CharacterBody3D:
		_speaker.say(sound)
