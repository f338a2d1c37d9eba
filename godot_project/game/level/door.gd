extends Area3D
## A door that the player opens and shuts. Shut, it muffles noise; open, it is evidence.

signal moved

const OPEN_DEGREES := 88.0
## Degrees a second.
const SWING_SPEED := 260.0

var is_open := false:
	set(value):
		is_open = value
		_barrier.set_deferred(&"disabled", value)
		evidence.enabled = value

@onready var evidence: LightfootEvidence = $LightfootEvidence
@onready var _barrier: CollisionShape3D = $Barrier/Shape
@onready var _hinge: Node3D = $Hinge


func _physics_process(delta: float) -> void:
	var angle := OPEN_DEGREES if is_open else 0.0
	_hinge.rotation_degrees.y = move_toward(_hinge.rotation_degrees.y, angle, SWING_SPEED * delta)


func capture_state() -> Dictionary:
	return {is_open = is_open}


func restore_state(state: Dictionary) -> void:
	is_open = state.is_open


func _on_player_interacted() -> void:
	if has_overlapping_bodies():
		is_open = not is_open
		evidence.reset()
		moved.emit()
