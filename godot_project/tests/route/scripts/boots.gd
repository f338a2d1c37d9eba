extends LightfootAbility
## Tuned by a variable that is not exported, and so is in a snapshot.

var boost := 1.0


func _step(motion):
	motion.speed_scale *= boost
