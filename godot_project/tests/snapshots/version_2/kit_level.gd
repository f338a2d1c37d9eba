extends "res://tests/kit/yard.gd"
## The kit on a floor. Stored fixtures were made in it, so its names and places stay as they are.

const PATROL := [Vector3(0, 0, 0), Vector3(0, 0, -6), Vector3(6, 0, -6)]
const NOISE := Vector3(-6, 0, 0)
const HIDEOUT := Vector3(17, 0, 17)

var guards := []
var player: Node3D


## With `is_nameless`, two more guards and the player have only names that Godot makes up.
func _init(is_nameless := false):
	super()
	guards.append(add("guard"))
	guards[0].patrol = add_path(PATROL)
	player = add("player", HIDEOUT)
	player.use_input_actions = false
	if is_nameless:
		for x in [-8, -14]:
			guards.append(add("guard", Vector3(x, 0, 12)))
		for node in [guards[1], guards[2], player]:
			remove_child(node)
			node.name = "Guard"
			add_child(node)
