extends Area3D


func _ready():
	body_entered.connect(_on_body_entered)


func _on_body_entered(body):
	if body.is_in_group(&"player"):
		get_node(^"/root/Progress").items.append("key")
