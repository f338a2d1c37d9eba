extends Area3D
## The goal. The gem goes when the player takes it.


func capture_state() -> Dictionary:
	return {is_there = $Gem.visible}


func restore_state(state: Dictionary) -> void:
	$Gem.visible = state.is_there
