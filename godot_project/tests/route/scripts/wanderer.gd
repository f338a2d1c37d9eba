extends Marker3D
## It is at another of three places in each load.


func _ready():
	var loads: int = get_tree().get_meta(&"loads", 0) + 1
	get_tree().set_meta(&"loads", loads)
	position.x = 3.0 + 2.0 * (loads % 3)
