class_name SampleCheckpoint
extends Area3D
## A brazier that the player lights by passing it.

signal entered(checkpoint: SampleCheckpoint)

var lit := false:
	set(value):
		lit = value
		$Flame.visible = value


func capture_state() -> Dictionary:
	return {lit = lit}


func restore_state(state: Dictionary) -> void:
	lit = state.lit


func _on_body_entered(_body: Node3D) -> void:
	if not lit:
		entered.emit(self)
