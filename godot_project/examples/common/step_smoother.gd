extends Node3D
## Hides the jolt of stairs from the camera below it. Connect the body's `stepped` signal to it.
##
## The body takes a riser in one tick. This node moves the other way by as much, and eases back.

## Per second. Lower is smoother, and lags more.
@export var recovery_rate := 10.0


func _physics_process(delta: float) -> void:
	position.y *= exp(-recovery_rate * delta)


func _on_stepped(height: float) -> void:
	position.y -= height
