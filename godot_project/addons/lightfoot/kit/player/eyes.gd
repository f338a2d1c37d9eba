extends "look_controls.gd"
## The first-person view. It turns the mover, follows a crouch, and leans round corners.
##
## While it leans, guards look for the head as well as for the body.

const PITCH_LIMIT := 85.0
## Metres a second, for a crouch and for a lean.
const HEAD_SPEED := 4.0
## The head keeps this many metres from walls, so that the camera never sees through one.
const HEAD_RADIUS := 0.08
## Degrees for each metre of a lean.
const ROLL := 18.0

@export var mover: DoubleJumpCharacter
## It is hidden from the view, and keeps its shadow.
@export var model: Node3D
## The buttons that lean. They are abilities, so replays hold them.
@export var lean_left: LightfootAbility
@export var lean_right: LightfootAbility
@export var target: LightfootTarget
@export var collider: CollisionShape3D
@export_range(0.0, 1.0, 0.05, "or_greater", "suffix:m") var lean_distance := 0.6

# The sight points of the body and the head. With none, guards look for the collider's centre.
var _markers: Array[Marker3D] = []
var _head := SphereShape3D.new()

@onready var _standing_height := position.y


func _ready() -> void:
	_head.radius = HEAD_RADIUS
	# The whole mover turns, and not its model. An inherited scene cannot store an empty node.
	mover.facing_node = null
	if model:
		for mesh: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
			mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY


func _physics_process(delta: float) -> void:
	var height := _standing_height * (mover.crouch_height_scale if mover.is_crouching() else 1.0)
	var side := int(_is_held(lean_right)) - int(_is_held(lean_left))
	position.y = move_toward(position.y, height, HEAD_SPEED * delta)
	position.x = _keep_off_walls(move_toward(position.x, side * lean_distance, HEAD_SPEED * delta))
	_show_lean()


func capture_state() -> Dictionary:
	return {place = position, pitch = rotation.x}


func restore_state(state: Dictionary) -> void:
	position = state.place
	rotation.x = state.pitch
	_show_lean()


func _turn(degrees: Vector2) -> void:
	mover.rotate_y(-deg_to_rad(degrees.x))
	rotation_degrees.x = clampf(rotation_degrees.x - degrees.y, -PITCH_LIMIT, PITCH_LIMIT)


func _is_held(button: Variant) -> bool:
	return is_instance_valid(button) and button.enabled and button.pressed


## As much of a lean as there is room for.
func _keep_off_walls(lean: float) -> float:
	if lean == 0.0:
		return 0.0
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = _head
	query.collision_mask = mover.collision_mask
	query.exclude = [mover.get_rid()]
	query.transform.origin = mover.to_global(Vector3.UP * position.y)
	var space := get_world_3d().direct_space_state
	# A cast passes through what it starts in, as the head does while it ducks under a ceiling.
	if space.intersect_shape(query, 1):
		return 0.0
	query.motion = mover.global_basis.x * lean
	return lean * space.cast_motion(query)[0]


func _show_lean() -> void:
	rotation_degrees.z = -position.x * ROLL
	if not is_instance_valid(target) or not is_instance_valid(collider):
		return
	if position.x == 0.0:
		for marker in _markers:
			marker.free()
		_markers.clear()
		return
	while _markers.size() < 2:
		_markers.append(Marker3D.new())
		target.add_child(_markers.back() as Node)
	_markers[0].position = collider.position
	_markers[1].position = position
