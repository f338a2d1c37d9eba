extends Area3D
## The game's own hazard: it puts the player back at the start.


func _ready():
	body_entered.connect(_send_back)


func _send_back(body):
	if body.has_method(&"teleport"):
		body.teleport(Vector3.ZERO)
