extends Area3D
## Does to the whole game what levels do at their end.


func _ready():
	body_entered.connect(_on_body_entered)


func _on_body_entered(body):
	if body.is_in_group(&"player"):
		get_tree().paused = true
		Engine.time_scale = 0.5
		get_tree().reload_current_scene.call_deferred()
