extends Node
## Plays the level and prints what happens.

signal ticked
signal finished(succeeded: bool)

const Pilot := preload("res://game/run/pilot.gd")
const TICK_LIMIT := 3600

var _game: SampleGame


func _init(game: SampleGame) -> void:
	_game = game


func _ready() -> void:
	var mover: DoubleJumpCharacter = _game.player.mover
	mover.jumped.connect(_say.bind("jumped"))
	mover.double_jumped.connect(_say.bind("double jumped"))
	mover.landed.connect(func(speed: float) -> void: _say("landed at %.1f m/s" % speed))
	mover.crouch_changed.connect(func(low: bool) -> void: _say("crouched" if low else "stood up"))
	_game.checkpoint_reached.connect(func(at: Node) -> void: _say("checkpoint: %s" % at.name))
	_game.run_failed.connect(_finish.bind(false))
	_game.goal_reached.connect(_finish.bind("reached the goal unseen", true))
	var pilot := Pilot.new(_game)
	add_child(pilot)
	pilot.play_level()


func _physics_process(_delta: float) -> void:
	ticked.emit()
	if _game.tick == TICK_LIMIT:
		_finish("the goal was not reached", false)


func _finish(event: String, succeeded: bool) -> void:
	_say(event)
	finished.emit(succeeded)


func _say(event: String) -> void:
	print("%s  %s" % [SampleScreen.format_time(_game.tick), event])
