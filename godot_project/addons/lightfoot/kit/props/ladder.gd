@tool
extends LightfootZone
## A ladder. Its origin goes at the foot of the wall, with -Z pointing into the wall.

const Model := preload("model.gd")
const Speaker := preload("../sounds/speaker.gd")

## Make it as tall as the wall.
@export_range(0.5, 20.0, 0.1, "or_greater", "suffix:m") var height := 3.0:
	set(value):
		height = clampf(value, 0.1, 1000.0)
		_build()
## One metre of the ladder, which is repeated up to its height.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource:
	set(value):
		model = value
		_build()
## Plays as a mover comes to it.
@export var sound: AudioStream

var _sections: Array[Node3D] = []


func _ready() -> void:
	_build()


func _build() -> void:
	if not is_node_ready():
		return
	var collider: CollisionShape3D = $Shape
	(collider.shape as BoxShape3D).size.y = height
	collider.position.y = height / 2.0
	for section in _sections:
		section.queue_free()
	_sections.clear()
	var count := maxi(roundi(height), 1)
	for index in count if model else 0:
		var section := Model.make(model)
		section.position.y = height * index / count
		section.scale.y *= height / count
		_sections.append(section)
		add_child(section)


func _on_mover_entered(_mover: Node3D) -> void:
	($Speaker as Speaker).say(sound)
