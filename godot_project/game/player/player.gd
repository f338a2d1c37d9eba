class_name SamplePlayer
extends Node3D
## Holds one mover of each class and keeps one of them in play.

signal mover_changed(mover: Node3D)
signal pebble_landed
## The button for levers and doors, live or from a replay.
signal interacted

const FollowCamera := preload("res://addons/lightfoot/kit/player/follow_camera.gd")
const Thief := preload("res://addons/lightfoot/kit/player/thief.gd")
const PEBBLE := preload("res://game/player/pebble.tscn")
const LAYER := 2
const THROW_VELOCITY := Vector3(0.0, 5.0, -7.5)

@export var movers: Array[Node3D] = []

## The mover in play. The three classes share their methods but no base class.
var mover: Node3D
## Whether the keyboard and gamepad drive the player.
var controlled := true:
	set(value):
		controlled = value
		mover.use_input_actions = value
		view.captures_mouse = value

## The kit's camera, which all three movers share. It turns their input and aims the pebbles.
@onready var view: FollowCamera = $DoubleJumpCharacter/FollowCamera


func _ready() -> void:
	for each in movers:
		each.input_space = view
		if each is CharacterBody3D:
			# A checkpoint restores the idle bodies too, so they stay in the physics world.
			each.disable_mode = CollisionObject3D.DISABLE_MODE_KEEP_ACTIVE
		each.get_node(^"Interact").triggered.connect(interacted.emit)
	_put_in_play(movers[0])


func _unhandled_input(event: InputEvent) -> void:
	if not controlled:
		return
	if event.is_action_pressed(&"next_mover"):
		switch_to((movers.find(mover) + 1) % movers.size())
	elif event.is_action_pressed(&"throw") and not get_tree().has_group(&"pebbles"):
		throw_pebble()


## Hands over to another mover where this one stands.
func switch_to(index: int) -> void:
	# A fresh mover would bring a fresh air jump, a full-size collider and empty guard meters.
	if not mover.is_grounded() or get_thief().is_crouching():
		return
	if Lightfoot.get_highest_awareness(mover) > 0.0:
		return
	var feet := get_feet()
	var facing := get_thief().global_basis
	_put_in_play(movers[index])
	get_thief().global_basis = facing
	mover.teleport(feet + mover.global_position - get_feet())


func throw_pebble() -> void:
	var pebble: RigidBody3D = PEBBLE.instantiate()
	pebble.position = to_local(get_feet() + Vector3.UP * 0.8)
	pebble.linear_velocity = view.global_basis * THROW_VELOCITY
	pebble.landed.connect(pebble_landed.emit)
	add_child(pebble)


func get_thief() -> Thief:
	return mover.get_node(^"Thief")


## The bodies have their origin at the feet, but ArcJumpMover's is the centre of its box.
func get_feet() -> Vector3:
	if mover is ArcJumpMover:
		return mover.global_position + Vector3.DOWN * mover.box_size.y / 2.0
	return mover.global_position


func capture_state() -> Dictionary:
	return {mover = movers.find(mover)}


func restore_state(state: Dictionary) -> void:
	_put_in_play(movers[state.mover])


func _put_in_play(chosen: Node3D) -> void:
	if chosen == mover:
		return
	if mover:
		mover.remove_from_group(&"player")
	mover = chosen
	mover.add_to_group(&"player")
	mover.use_input_actions = controlled
	view.target = get_thief()
	for each in movers:
		each.visible = each == mover
		each.process_mode = PROCESS_MODE_INHERIT if each == mover else PROCESS_MODE_DISABLED
		if each is CharacterBody3D:
			each.collision_layer = LAYER if each == mover else 0
	mover_changed.emit(mover)
