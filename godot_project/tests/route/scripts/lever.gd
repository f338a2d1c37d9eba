extends Area3D
## Frees the door if the player's Use is pressed inside it.


func _ready():
	$"../Player/Use".triggered.connect(_pull)


func _pull():
	if overlaps_body($"../Player") and has_node(^"../Door"):
		$"../Door".queue_free()
