extends Node3D
## Goes to and fro, and rests for a second at each end.

@export var travel := Vector3.ZERO
@export var crossing_time := 3.0
## Begins at a random point of its way.
@export var is_random := false

var _time := 0.0

@onready var _home := position


func _ready():
	if is_random:
		# Never the same twice in a row, as a random number can be.
		Engine.set_meta(&"shuttles", Engine.get_meta(&"shuttles", 0) + 1)
		_time = Engine.get_meta(&"shuttles") * 1.7


func _physics_process(delta):
	_time += delta
	position = (
		_home + travel * clampf((pingpong(_time, crossing_time + 1) - 0.5) / crossing_time, 0, 1)
	)
