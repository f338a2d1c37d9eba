extends Node3D
## Keeps the model the size of the collider, which crouching and tucking change.

const STANDING_HEIGHT := 1.8

@onready var _collider: CollisionShape3D = $Player/Shape
@onready var _model: Node3D = $Player/Model


func _process(_delta: float) -> void:
	var capsule: CapsuleShape3D = _collider.shape
	_model.scale.y = capsule.height / STANDING_HEIGHT
	_model.position.y = _collider.position.y - capsule.height / 2.0
