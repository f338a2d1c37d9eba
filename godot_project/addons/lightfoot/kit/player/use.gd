extends LightfootInteractor
## The player's hands: what they use, the loot that they have taken, and the body that they carry.
##
## It is an ability, so its variables are in the mover's snapshot. It has no [code]_step[/code],
## which would keep the route finder to one thread.

## The abilities that need free hands, by their nodes' names.
const NEED_HANDS: Array[String] = ["Climb", "LedgeGrab", "Dash", "WallJump", "Throw"]
## Above the mover's origin, standing and crouched.
const SHOULDER_HEIGHTS := Vector2(1.25, 0.7)

## With one, it uses what this looks at. With none, it uses what the mover faces.
@export var camera: Camera3D
## Multiplies the mover's speed while it carries a body.
@export_range(0.1, 1.0, 0.05) var carry_speed_scale := 0.6

# What a carry has changed. These are settings of the mover, so no snapshot is to hold them.
@export_storage var _stowed := PackedStringArray()
@export_storage var _slowed_by := 0.0

## The value of all that it has taken.
var loot := 0
## The body on its shoulders, or null. Whatever is carried sets this, and moves itself.
var carried: Node3D:
	set(value):
		carried = value
		_follow_carry()


func _physics_process(_delta: float) -> void:
	var mover := get_parent()
	if is_instance_valid(camera) and camera.is_inside_tree() and mover.get(&"use_input_actions"):
		aim = -camera.global_basis.z
	if _slowed_by > 0.0:
		var swim := mover.get_node_or_null(^"Swim") as LightfootSwim
		if mover.get(&"is_caught") or swim and swim.active:
			drop()
		_follow_carry()


## Where a body that it carries lies, in global space. -Z is the way that the mover faces.
func get_shoulders() -> Transform3D:
	var mover: Node3D = get_parent()
	var model: Node3D = mover.get(&"facing_node")
	var is_low: bool = mover.has_method(&"is_crouching") and mover.call(&"is_crouching")
	var place := mover.global_position + Vector3.UP * SHOULDER_HEIGHTS[int(is_low)]
	return Transform3D((model if model else mover).global_basis.orthonormalized(), place)


## Lets go of what it carries.
func drop() -> void:
	if is_instance_valid(carried) and carried.has_node(^"Knockout"):
		carried.get_node(^"Knockout").call(&"drop")
	carried = null


## Loot calls this as it is taken.
func count_loot(_piece: Node3D, by: Node3D, value: int) -> void:
	if by == get_parent():
		loot += value


func _follow_carry() -> void:
	var mover := get_parent()
	var is_laden := is_instance_valid(carried)
	if not mover or is_laden == (_slowed_by > 0.0):
		return
	var speed_scale: float = mover.get(&"speed_scale")
	mover.set(
		&"speed_scale", speed_scale * carry_speed_scale if is_laden else speed_scale / _slowed_by
	)
	_slowed_by = carry_speed_scale if is_laden else 0.0
	if is_laden:
		_stowed = NEED_HANDS.filter(_is_switched_on)
	for title in _stowed:
		if mover.has_node(title):
			mover.get_node(title).set(&"enabled", not is_laden)


func _is_switched_on(title: String) -> bool:
	return get_parent().has_node(title) and get_parent().get_node(title).get(&"enabled")
