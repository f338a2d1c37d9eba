extends Node
## Plays a found route through the addon's level check, and prints what happens.

const LevelCheck := preload("res://addons/lightfoot/level_check/level_check.gd")
const ROUTES := "res://game/run/routes/%s/Exit.tres"
## The route ends as it touches the goal, which the exit may tell of this much later.
const NOTICE_TICKS := 2

var _game: SampleGame
var _reached_goal := false


func _init(game: SampleGame) -> void:
	_game = game


## A route holds only on the physics engine that it was found on, so there is one for each.
static func found_route() -> LightfootReplay:
	var is_jolt: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
	return load(ROUTES % ("jolt" if is_jolt else "godot"))


## True if the route held, nobody spotted the player, and it ended at the goal.
func play(route: LightfootReplay) -> bool:
	var mover: DoubleJumpCharacter = _game.player.mover
	mover.jumped.connect(_say.bind("jumped"))
	mover.double_jumped.connect(_say.bind("double jumped"))
	mover.landed.connect(func(speed: float) -> void: _say("landed at %.1f m/s" % speed))
	mover.crouch_changed.connect(func(low: bool) -> void: _say("crouched" if low else "stood up"))
	_game.moonstone.used.connect(_say.bind("took the moonstone").unbind(1))
	mover.get_node(^"LedgeGrab").climbed.connect(_say.bind("climbed a ledge"))
	mover.get_node(^"Climb").started.connect(_say.bind("took the ladder"))
	_game.run_failed.connect(_say)
	_game.goal_reached.connect(_on_goal_reached)
	# Somebody who is watching must not change the mover or throw pebbles.
	_game.player.controlled = false
	var check := LevelCheck.new()
	add_child(check)
	var report := await check.run(mover, route)
	print("\n".join(report.lines()))
	for _each in NOTICE_TICKS:
		await get_tree().physics_frame
	if not _reached_goal:
		print("The goal was not reached.")
	return report.passed() and _reached_goal


func _say(event: String) -> void:
	print("%s  %s" % [SampleScreen.format_time(_game.tick), event])


func _on_goal_reached() -> void:
	_reached_goal = true
	_say("reached the goal unseen")
