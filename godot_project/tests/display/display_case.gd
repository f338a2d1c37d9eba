extends "res://tests/builtins/builtin_case.gd"
## Gives movers animators, clips and models.


func add_part(mover: Node, kind: String, settings := {}) -> Node:
	var part: Node = ClassDB.instantiate("Lightfoot" + kind)
	part.name = kind
	for property in settings:
		part.set(property, settings[property])
	mover.add_child(part)
	return part


## Clips of 2 s that do not loop. A name may have a library before it.
func add_clips(mixer: AnimationMixer, mover: Node, names: Array) -> AnimationMixer:
	for clip_name: String in names:
		var library := clip_name.get_base_dir()
		if not mixer.has_animation_library(library):
			mixer.add_animation_library(library, AnimationLibrary.new())
		var clip := Animation.new()
		clip.length = 2.0
		mixer.get_animation_library(library).add_animation(clip_name.get_file(), clip)
	mover.add_child(mixer)
	return mixer


func add_player(mover: Node, names: Array) -> AnimationPlayer:
	return add_clips(AnimationPlayer.new(), mover, names)


func add_tree(mover: Node, root: AnimationRootNode, names: Array) -> AnimationTree:
	var tree := AnimationTree.new()
	tree.tree_root = root
	return add_clips(tree, mover, names)


func clip_node(clip_name: String) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip_name
	return node


func machine_of(names: Array) -> AnimationNodeStateMachine:
	var machine := AnimationNodeStateMachine.new()
	for state: String in names:
		machine.add_node(state, clip_node(state))
	return machine


## The states that a watcher of an animator has seen it enter.
func entered(seen: Watcher) -> Array:
	return seen.args("state_changed").map(func(change): return str(change[1]))
