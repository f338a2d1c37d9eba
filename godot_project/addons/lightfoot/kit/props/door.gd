extends Node3D
## A door, 1.2 m wide along X and 2.2 m tall. Shut, it blocks the way and sight, and muffles noise.
##
## The leaf is only for show. A barrier in the doorway does the blocking, so a swinging door pushes
## nobody.

## The player has opened it.
signal opened
## The player has shut it.
signal closed

const Speaker := preload("../sounds/speaker.gd")
const OPEN_DEGREES := 95.0
## It waits this far open for whoever stands in the doorway.
const AJAR_DEGREES := 60.0
## Degrees a second.
const SWING_SPEED := 300.0

## The item that opens it. With none it is not locked. Guards notice a locked door that stands open.
@export var key := &"":
	set(value):
		key = value
		_update()
@export var is_open := false:
	set(value):
		if value == is_open:
			return
		is_open = value
		_holders.clear()
		_update()
		if is_node_ready():
			_evidence.reset()
			_speaker.say(open_sound if is_open else close_sound)
## The leaf, as it is when shut, with its origin at the middle of the threshold.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
@export var open_sound: AudioStream
@export var close_sound: AudioStream
@export var locked_sound: AudioStream

# 1 if it opens towards -Z, and -1 if towards +Z.
var _side := 1.0
# The guards who are passing through, and will shut it behind them.
var _holders: Array[NodePath] = []

@onready var _hinge: Node3D = $Hinge
@onready var _handle: LightfootInteractable = $Handle
@onready var _barrier: StaticBody3D = $Handle/Barrier
@onready var _doorway: CollisionShape3D = $Handle/Barrier/Shape
@onready var _evidence: LightfootEvidence = $Evidence
@onready var _speaker: Speaker = $Speaker
@onready var _solid_layers := _barrier.collision_layer


func _ready() -> void:
	_hinge.rotation_degrees.y = OPEN_DEGREES if is_open else 0.0
	_update()
	set_physics_process(false)


# It runs only while the door is moving.
func _physics_process(delta: float) -> void:
	if not is_open and _barrier.collision_layer == 0 and not _is_doorway_taken():
		_barrier.collision_layer = _solid_layers
	var is_shut := _barrier.collision_layer != 0
	var goal := _side * (OPEN_DEGREES if is_open else 0.0 if is_shut else AJAR_DEGREES)
	var angle := move_toward(_hinge.rotation_degrees.y, goal, SWING_SPEED * delta)
	_hinge.rotation_degrees.y = angle
	set_physics_process(angle != goal or not (is_open or is_shut))


## It needs no key. Connect a LightfootInteractable's [code]used[/code] to this, for a lever.
func open(_by: Node3D = null) -> void:
	is_open = true


## A guard opens it to pass, with no key. It is no evidence while he holds it.
func open_for(guard: Node3D) -> void:
	if is_open and _holders.is_empty():
		return
	_swing_away_from(guard)
	is_open = true
	if get_path_to(guard) not in _holders:
		_holders.append(get_path_to(guard))
	_update()


## He has passed. The last guard through shuts it, unless it stood open when they came.
func shut_for(guard: Node3D) -> void:
	if get_path_to(guard) not in _holders:
		return
	_holders.erase(get_path_to(guard))
	if not _holders.any(has_node):
		is_open = false


func capture_state() -> Dictionary:
	return {
		is_open = is_open,
		is_shut = _barrier.collision_layer != 0,
		angle = _hinge.rotation.y,
		side = _side,
		holders = _holders,
	}


func restore_state(state: Dictionary) -> void:
	is_open = state.is_open
	_barrier.collision_layer = _solid_layers if state.is_shut else 0
	_hinge.rotation.y = state.angle
	_side = state.side
	_holders.assign(state.holders as Array)
	_update()
	_speaker.stop()


func _update() -> void:
	if not is_node_ready():
		return
	_handle.prompt = "Close" if is_open else "Open"
	_handle.needs = &"" if is_open else key
	_evidence.enabled = is_open and key != &"" and _holders.is_empty()
	if is_open:
		_barrier.collision_layer = 0
	set_physics_process(true)


func _swing_away_from(user: Node3D) -> void:
	if is_zero_approx(_hinge.rotation.y):
		_side = 1.0 if to_local(user.global_position).z > 0.0 else -1.0


func _is_doorway_taken() -> bool:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = _doorway.shape
	query.transform = _doorway.global_transform
	var space := get_world_3d().direct_space_state
	var hits := space.intersect_shape(query, 1)
	# The floor and the walls touch it too, so it looks past each in turn.
	while hits:
		var body: Object = hits[0].collider
		if body is CharacterBody3D or body is RigidBody3D or body is PhysicalBone3D:
			return true
		query.exclude += [hits[0].rid]
		hits = space.intersect_shape(query, 1)
	return false


func _on_handle_used(by: Node3D) -> void:
	_swing_away_from(by)
	is_open = not is_open
	(opened if is_open else closed).emit()


func _on_handle_refused(_by: Node3D) -> void:
	_speaker.say(locked_sound)
