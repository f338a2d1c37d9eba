extends Node3D
## Opens the door at a key that no replay holds.


func _physics_process(_delta):
	if Input.is_action_just_pressed(&"ui_accept"):
		$Door/Shape.disabled = true
