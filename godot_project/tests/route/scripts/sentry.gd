extends GuardVision
## Looks the other way from the sixth second of every nine.

var _time := 0.0

@onready var _post := rotation.y


func _physics_process(delta):
	_time += delta
	rotation.y = _post + (PI if fmod(_time, 9.0) >= 6.0 else 0.0)
