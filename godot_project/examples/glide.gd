extends LightfootAbility
## Hold the button in the air to glide, for two seconds a flight.

var fuel := 2.0


func _step(motion: LightfootMotion) -> void:
	if motion.grounded:
		fuel = 2.0
	elif pressed and fuel > 0.0:
		fuel -= motion.delta
		motion.max_fall_speed = 2.0
