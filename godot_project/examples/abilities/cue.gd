extends Label3D
## Shows its text while an ability is active.

@export var ability: Node


func _ready() -> void:
	hide()
	ability.connect(&"started", show)
	ability.connect(&"stopped", hide)
