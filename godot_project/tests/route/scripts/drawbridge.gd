extends StaticBody3D
## It is solid in only as many loads as the engine's `loads_with_a_bridge` says.


func _ready():
	var left: int = Engine.get_meta(&"loads_with_a_bridge")
	Engine.set_meta(&"loads_with_a_bridge", left - 1)
	$Shape.disabled = left <= 0
