extends StaticBody3D
## It is open in a level that the player comes to with the key.


func _ready():
	$Shape.disabled = "key" in get_node(^"/root/Progress").items
