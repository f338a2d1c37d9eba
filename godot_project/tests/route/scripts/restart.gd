extends Area3D
## Starts the level again when the player comes in.


func _ready():
	body_entered.connect(_on_body_entered)


func _on_body_entered(body):
	if body.is_in_group(&"player"):
		get_tree().reload_current_scene.call_deferred()
