extends Area3D
## Goes when the player comes in.


func _ready():
	body_entered.connect(_on_body_entered)


func _on_body_entered(body):
	if body.is_in_group(&"player"):
		queue_free()
