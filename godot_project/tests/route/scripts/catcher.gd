extends "res://tests/route/scripts/sentry.gd"
## Sends whoever it spots back to the start.

@export var turns_away := true


func _ready():
	set_physics_process(turns_away)
	player_spotted.connect(func(player): player.teleport.call_deferred(Vector3.ZERO))
