extends "launcher.gd"
## The route finder as a command.


func _initialize() -> void:
	launch(&"LightfootRouteFinder")
