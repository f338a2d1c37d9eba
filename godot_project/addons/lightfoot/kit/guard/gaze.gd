extends Node
## Turns a guard's eyes, and the lantern with them, to keep something in the middle of his view.

## He does not move his head for what is this near to the middle, in radians.
const SLACK := deg_to_rad(15.0)
## To each side, and up or down.
const FARTHEST := Vector2(deg_to_rad(70.0), deg_to_rad(90.0))
## Radians a second.
const SPEED := 4.0

## Off, he keeps looking the way that his GuardVision is set.
@export var enabled := true
@export var vision: GuardVision

## How far he has turned his head to the left, and up, in radians. Read-only.
var turn := Vector2.ZERO

# The GuardVision's own, from before he turned it.
var _rest := Basis.IDENTITY


## One tick's turn towards a global [param point], or back to rest for [code]Vector3.INF[/code].
func follow(point: Vector3, delta: float) -> void:
	var wanted := Vector2.ZERO
	if enabled and point.is_finite() and is_instance_valid(vision) and vision.is_inside_tree():
		var rest := vision.basis if turn == Vector2.ZERO else _rest
		var line := vision.get_parent_node_3d().to_local(point) - vision.position
		var angles := _angles_of(line) - _angles_of(-rest.z)
		angles.x = wrapf(angles.x, -PI, PI)
		wanted = (angles - angles.clampf(-SLACK, SLACK)).clamp(-FARTHEST, FARTHEST)
	_set_turn(turn.move_toward(wanted, SPEED * delta))


func capture_state() -> Dictionary:
	return {turn = turn}


func restore_state(state: Dictionary) -> void:
	_set_turn(state.get("turn", Vector2.ZERO) as Vector2)


func _set_turn(next: Vector2) -> void:
	if next == turn or not is_instance_valid(vision):
		return
	if turn == Vector2.ZERO:
		_rest = vision.basis
	turn = next
	vision.basis = Basis(Vector3.UP, turn.x) * _rest * Basis(Vector3.RIGHT, turn.y)


func _angles_of(line: Vector3) -> Vector2:
	return Vector2(atan2(-line.x, -line.z), atan2(line.y, Vector2(line.x, line.z).length()))
