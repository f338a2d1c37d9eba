extends Node3D
## A LightfootCone needs no script. This one only turns the guard, to show the cone move.

var _time := 0.0

@onready var _guard: Node3D = $Guard
@onready var _vision: GuardVision = $Guard/Vision


func _physics_process(delta: float) -> void:
	if _vision.awareness == 0.0:
		_time += delta
		_guard.rotation.y = PI + sin(_time * 0.5) * 0.6
