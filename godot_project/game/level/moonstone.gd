extends Area3D
## The goal. The gem goes when the player takes it.


func save_state() -> bool:
	return $Gem.visible


func load_state(state: bool) -> void:
	$Gem.visible = state
