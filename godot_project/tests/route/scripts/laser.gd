extends Area3D
## Is on for three seconds, and then off for one.

var _ticks := 0


func _physics_process(_delta):
	_ticks += 1
	monitoring = _ticks % 240 < 180
