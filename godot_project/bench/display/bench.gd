extends "res://bench/suite.gd"
## What a LightfootAnimator and a LightfootModel add to 200 walking and jumping characters.
##
## Every character has the same AnimationPlayer, which is never advanced, and the same node to turn.
## So the engine's own animation is not counted.

const Crowd := preload("res://bench/movement/crowd.gd")

var _clips := AnimationLibrary.new()


func run() -> void:
	rounds = 48
	for clip: StringName in [&"idle", &"walk", &"jump", &"fall"]:
		_clips.add_animation(clip, Animation.new())
	for has_stairs: bool in [false, true]:
		if begin("an animator and a model on " + ("stairs" if has_stairs else "flat ground")):
			await _compare(has_stairs)


func _compare(has_stairs: bool) -> void:
	var contenders := {
		"control": Crowd.new(func() -> Node3D: return null, has_stairs),
		"plain": Crowd.new(_character.bind(false), has_stairs),
		"animator and model": Crowd.new(_character.bind(true), has_stairs),
	}
	var costs := await time_ticks(contenders)
	var added := costs["animator and model"] - costs["plain"]
	at_most("added / plain mover", added / net(costs, "plain"), 0.5)


func _character(is_shown: bool) -> Node3D:
	var body: VariableJumpBody = Crowd.with_capsule(func() -> Node3D: return VariableJumpBody.new())
	body.use_input_actions = false
	var player := AnimationPlayer.new()
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.add_animation_library(&"", _clips)
	body.facing_node = LightfootModel.new() if is_shown else Node3D.new()
	for child: Node in [player, body.facing_node]:
		body.add_child(child)
	if is_shown:
		body.add_child(LightfootAnimator.new())
	return body
