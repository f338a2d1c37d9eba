extends Area3D
## Opens the door once the player has stood on it for 3 s on end.

var _seconds := 0.0


func _physics_process(delta):
	_seconds = _seconds + delta if has_overlapping_bodies() else 0.0
	if _seconds > 3.0:
		$"../Door/Shape".disabled = true
