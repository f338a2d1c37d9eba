extends "speaker.gd"
## The steps, jumps and landings of its parent, which is any mover. Players hear these. What guards
## hear is set on a LightfootTarget.

## A step at this speed, and a landing at twice this, are at full volume. In metres a second.
const LOUD_SPEED := 6.0
## A slower fall is a stair, and no landing.
const LEAST_FALL := 2.0
## How far below this node the ground may be, in metres.
const GROUND_DISTANCE := 1.0

## The sound of a step on ground that is in none of the groups below.
@export var step: AudioStream
## By a group that the ground is in, or a node above it.
@export var surfaces: Dictionary[StringName, AudioStream] = {}
@export var jump: AudioStream
@export var air_jump: AudioStream
@export var landing: AudioStream
@export_range(0.1, 3.0, 0.05, "or_greater", "suffix:m") var stride := 1.3

var _way_left := 0.0
var _is_left_foot := false

@onready var _mover := get_parent() as Node3D


func _ready() -> void:
	if not _mover:
		set_physics_process(false)
		return
	_mover.connect(&"jumped", func() -> void: _sound(jump, 1.0))
	_mover.connect(&"landed", _on_landed)
	if _mover is DoubleJumpCharacter:
		_mover.connect(&"double_jumped", func() -> void: _sound(air_jump, 1.0))


func _physics_process(delta: float) -> void:
	var speed := (_mover.get(&"velocity") as Vector3).length()
	_way_left -= speed * delta
	if _way_left >= 0.0:
		return
	_way_left = stride
	if _mover.call(&"is_grounded") and _is_in_earshot():
		_is_left_foot = not _is_left_foot
		_sound(_find_step(), speed / LOUD_SPEED, 0.92 if _is_left_foot else 1.0)


func _sound(sound: AudioStream, strength: float, pitch := 1.0) -> void:
	volume_linear = minf(strength, 1.0)
	pitch_scale = pitch
	say(sound)


# A crowd that is far away casts no rays.
func _is_in_earshot() -> bool:
	var camera := get_viewport().get_camera_3d()
	if not camera or max_distance == 0.0:
		return true
	return camera.global_position.distance_to(global_position) < max_distance


func _find_step() -> AudioStream:
	var below := global_position + Vector3.DOWN * GROUND_DISTANCE
	var ray := PhysicsRayQueryParameters3D.create(global_position, below)
	if _mover is CollisionObject3D:
		ray.exclude = [(_mover as CollisionObject3D).get_rid()]
	var ground := get_world_3d().direct_space_state.intersect_ray(ray).get("collider") as Node
	while ground:
		for group in surfaces:
			if ground.is_in_group(group):
				return surfaces[group]
		ground = ground.get_parent()
	return step


func _on_landed(fall_speed: float) -> void:
	if fall_speed > LEAST_FALL:
		_sound(landing, fall_speed / (2.0 * LOUD_SPEED))
