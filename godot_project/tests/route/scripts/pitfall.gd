extends Area3D


func _ready():
	body_entered.connect(func(player): player.queue_free())
