extends LightfootInteractable

@export var worth := 1
@export var vault: Node

var flips := 0
var rings := 0

@onready var first_owner := owner


func capture_state() -> Dictionary:
	return {flips = flips}


func restore_state(state: Dictionary) -> void:
	flips = state.flips


func ring() -> void:
	rings += 1
