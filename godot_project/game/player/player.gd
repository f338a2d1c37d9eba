class_name SamplePlayer
extends Node3D
## Holds one mover of each class and keeps one of them in play.

signal mover_changed(mover: Node3D)

const FollowCamera := preload("res://addons/lightfoot/kit/player/follow_camera.gd")
const Thief := preload("res://addons/lightfoot/kit/player/thief.gd")
const Throw := preload("res://addons/lightfoot/kit/player/throw.gd")
const Use := preload("res://addons/lightfoot/kit/player/use.gd")
const LAYER := 2
## The world, and the props in it.
const PEBBLE_MASK := 9
## Degrees, since the camera looks down on the player.
const PEBBLE_LIFT := 25.0

@export var movers: Array[Node3D] = []

## The mover in play. The three classes share their methods but no base class.
var mover: Node3D
## Whether the keyboard and gamepad drive the player.
var controlled := true:
	set(value):
		controlled = value
		for each in movers:
			each.use_input_actions = value
		view.captures_mouse = value

## The kit's camera, which all three movers share. It turns their input and aims the pebbles.
@onready var view: FollowCamera = $DoubleJumpCharacter/FollowCamera


func _ready() -> void:
	for each in movers:
		each.input_space = view
		if each is CharacterBody3D:
			# A checkpoint restores the idle bodies too, so they stay in the physics world.
			each.disable_mode = CollisionObject3D.DISABLE_MODE_KEEP_ACTIVE
		# They are off in the movers' own scenes, which the ghost shares.
		each.get_node(^"Use").enabled = true
		var throw: Throw = each.get_node(^"Throw")
		throw.enabled = true
		throw.camera = view.get_node(^"Arm/Camera")
		throw.camera_lift = PEBBLE_LIFT
		throw.collision_mask = PEBBLE_MASK
	_put_in_play(movers[0])


func _unhandled_input(event: InputEvent) -> void:
	if controlled and event.is_action_pressed(&"next_mover"):
		switch_to((movers.find(mover) + 1) % movers.size())


## Hands over to another mover where this one stands.
func switch_to(index: int) -> void:
	# A fresh mover would bring a fresh air jump, a full-size collider and empty guard meters.
	if not mover.is_grounded() or get_thief().is_crouching():
		return
	if Lightfoot.get_highest_awareness(mover) > 0.0 or get_hands().carried:
		return
	var feet := get_feet()
	var facing := get_thief().global_basis
	var hands := get_hands()
	_put_in_play(movers[index])
	get_hands().items = hands.items
	get_hands().loot = hands.loot
	get_thief().global_basis = facing
	mover.teleport(feet + mover.global_position - get_feet())


func get_hands() -> Use:
	return mover.get_node(^"Use")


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
	view.target = get_thief()
	for each in movers:
		each.visible = each == mover
		each.process_mode = PROCESS_MODE_INHERIT if each == mover else PROCESS_MODE_DISABLED
		if each is CharacterBody3D:
			each.collision_layer = LAYER if each == mover else 0
	mover_changed.emit(mover)
