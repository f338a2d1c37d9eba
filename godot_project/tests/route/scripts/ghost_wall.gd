extends StaticBody3D


func _ready():
	add_collision_exception_with($"../Player")
