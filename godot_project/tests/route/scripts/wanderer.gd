extends Marker3D
## It is at another of three places in each load.

static var _loads := 0


func _ready():
	_loads += 1
	position.x = 3.0 + 2.0 * (_loads % 3)
