extends "look_controls.gd"
## Trails a target, and orbits with the mouse or the right stick. This node only yaws.
##
## The view trails, but the arm always starts at the target's head. So whatever would hide the
## target shortens the arm.

const PITCH_LIMITS := Vector2(-1.2, 0.4)
## Per second, on each axis. The slow vertical rate smooths stairs and jumps.
const FOLLOW_RATE := Vector3(12.0, 4.0, 12.0)
## How quickly the view follows a crouch or a ceiling, per second.
const DUCK_RATE := 10.0
## The farthest that the view trails, as a share of the arm. With more, a long fall would leave it.
const MOST_LAG := 0.25
## A tick's move that is this many metres longer than the one before is a teleport.
const TELEPORT_DISTANCE := 1.0
## Under a low ceiling the arm levels out, so as to keep this many metres of its length.
const LEAST_LENGTH := 3.0
## Between the arm's shape and a ceiling, in metres.
const CEILING_GAP := 0.05

## What it trails: a mover, or a child of one. Its origin is at the feet.
@export var target: Node3D

var _pitch := 0.0
# Where the arm starts for a target that stands in the open, as the scene has it.
var _pivot := Vector3.ZERO
# How high the arm starts now, and how far it may rise from there within LEAST_LENGTH.
var _height := 0.0
var _headroom := LEAST_LENGTH
var _last_feet := Vector3.INF
var _last_step := 0.0

@onready var arm: SpringArm3D = get_node_or_null(^"Arm")


func _ready() -> void:
	# Not set in the scene, so that the editor shows it beside the player.
	top_level = true
	if arm:
		_pitch = arm.rotation.x
		_pivot = arm.position
		_height = _pivot.y
		for body in _own_bodies():
			arm.add_excluded_object(body)


func _process(delta: float) -> void:
	super(delta)
	var feet := _followed().get_global_transform_interpolated().origin
	for axis in 3:
		position[axis] = lerpf(position[axis], feet[axis], 1.0 - exp(-FOLLOW_RATE[axis] * delta))
	_aim_from(feet)


# The arm measures itself just after this.
func _physics_process(delta: float) -> void:
	var feet := _followed().global_position
	var step := feet.distance_to(_last_feet)
	var has_arrived := step > _last_step + TELEPORT_DISTANCE
	if has_arrived and _last_feet.is_finite():
		position = feet
	_last_feet = feet
	_last_step = 0.0 if has_arrived else step
	_duck(feet, 1.0 if has_arrived else 1.0 - exp(-DUCK_RATE * delta))
	_aim_from(feet)


func capture_state() -> Dictionary:
	return {pose = transform, pitch = _pitch}


func restore_state(state: Dictionary) -> void:
	transform = state.pose
	_pitch = state.pitch
	_last_feet = Vector3.INF
	_aim_from(position)


func _turn(degrees: Vector2) -> void:
	rotation.y -= deg_to_rad(degrees.x)
	_pitch = clampf(_pitch - deg_to_rad(degrees.y), PITCH_LIMITS.x, PITCH_LIMITS.y)


func _followed() -> Node3D:
	if is_instance_valid(target) and target.is_inside_tree():
		return target
	return get_parent() if get_parent() is Node3D else self


func _own_bodies() -> Array[RID]:
	if get_parent() is CollisionObject3D:
		return [(get_parent() as CollisionObject3D).get_rid()]
	return []


## Lowers the arm for a crouch and for a ceiling. `weight` is how far it eases towards that.
func _duck(feet: Vector3, weight: float) -> void:
	var wanted := _pivot.y * _stance_scale()
	var ceiling := _ceiling_over(feet, wanted / 2.0)
	_height = minf(lerpf(_height, wanted, weight), ceiling)
	var room := minf(ceiling - _height, LEAST_LENGTH)
	# While it eases, the arm still keeps half of LEAST_LENGTH.
	_headroom = minf(lerpf(_headroom, room, weight), 2.0 * room)


func _stance_scale() -> float:
	for node: Node in [_followed(), _followed().get_parent()]:
		if node is DoubleJumpCharacter or node is VariableJumpBody:
			return node.get(&"crouch_height_scale") if node.call(&"is_crouching") else 1.0
	return 1.0


## How far above the feet the arm's shape can go, starting from the height of the `waist`.
func _ceiling_over(feet: Vector3, waist: float) -> float:
	if not is_instance_valid(arm) or not arm.shape:
		return INF
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = arm.shape
	query.collision_mask = arm.collision_mask
	query.exclude = _own_bodies()
	query.transform.origin = feet + Vector3.UP * waist
	query.motion = Vector3.UP * (_pivot.y + LEAST_LENGTH)
	var share := get_world_3d().direct_space_state.cast_motion(query)[0]
	return waist + maxf(share * query.motion.y - CEILING_GAP, 0.0)


## Points the arm from the head over these feet to where the trailing view is.
func _aim_from(feet: Vector3) -> void:
	if not is_instance_valid(arm):
		return
	var lag := (position - feet).limit_length(MOST_LAG * arm.spring_length)
	position = feet + lag
	var most_rise := _headroom / LEAST_LENGTH
	var view := Basis(Vector3.RIGHT, maxf(_pitch, -asin(most_rise)))
	var to_feet := -lag * basis
	var reach := view.z * arm.spring_length - to_feet
	reach.y = minf(reach.y, most_rise * reach.length())
	arm.position = to_feet + Vector3(_pivot.x, _height, _pivot.z)
	if not reach.is_zero_approx():
		arm.basis = Basis(Quaternion(view.z, reach.normalized())) * view
	for child in arm.get_children():
		if child is Camera3D:
			(child as Camera3D).basis = arm.basis.inverse() * view
