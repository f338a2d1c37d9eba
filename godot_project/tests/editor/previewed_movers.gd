@tool
extends RefCounted
## Movers that are previewed in the editor, and then jump in the game.

const HEAVY := {
	"walk_speed": 7.0,
	"acceleration_time": 0.4,
	"air_control": 0.3,
	"fall_gravity_scale": 2.5,
	"max_fall_speed": 6.0,
	"release_factor": 0.4,
}
const CASES := [
	["DoubleJumpCharacter", {}],
	["DoubleJumpCharacter", {"air_jumps": 2, "double_jump_mode": 1, "walk_speed": 4.0}],
	["DoubleJumpCharacter", HEAVY],
	["DoubleJumpCharacter", {"walk_speed": 3.0}, "with a jump clip of 1.6 s"],
	["VariableJumpBody", {}],
	["VariableJumpBody", HEAVY],
	["ArcJumpMover", {}],
	["ArcJumpMover", {"jump_height": 3.3, "jump_duration": 0.93, "box_size": Vector3(1, 2, 1)}],
]
const PLACE := Vector3(3.0, 0.0, -2.0)
const YAW := 0.7


## Its origin is 1 m over its feet.
static func build(index: int) -> Node3D:
	var mover: Node3D = ClassDB.instantiate(CASES[index][0])
	mover.position = PLACE + Vector3.UP
	mover.rotation.y = YAW
	if mover is CharacterBody3D:
		var collider := CollisionShape3D.new()
		collider.shape = CapsuleShape3D.new()
		mover.add_child(collider)
	else:
		mover.box_size = Vector3(0.5, 2.0, 0.5)
	return mover


static func tune(mover: Node3D, index: int) -> void:
	for property: String in CASES[index][1]:
		mover.set(property, CASES[index][1][property])
	if CASES[index].size() > 2:
		mover.driven_animation_tree = animation_tree(["Idle", "Jump", "DoubleJump"], 1.6)
		mover.add_child(mover.driven_animation_tree)


static func animation_tree(states: Array, seconds := 1.0) -> AnimationTree:
	var library := AnimationLibrary.new()
	library.add_animation("clip", Animation.new())
	library.get_animation("clip").length = seconds
	var tree := AnimationTree.new()
	tree.add_animation_library("", library)
	var machine := AnimationNodeStateMachine.new()
	for state: String in states:
		var node := AnimationNodeAnimation.new()
		node.animation = "clip"
		machine.add_node(state, node)
	tree.tree_root = machine
	return tree
