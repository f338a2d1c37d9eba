extends "launcher.gd"
## The level check as a command.


func _initialize() -> void:
	launch(&"LightfootLevelCheck")
