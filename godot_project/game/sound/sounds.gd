extends Node
## Plays a tone for each thing that happens in the level.

## The speed of a fall, in metres a second, whose landing is at full volume.
const HARD_LANDING := 12.0
## Microseconds. The mixer fills its buffer at least this often.
const MIX_PERIOD := 15_000
## Microseconds to wait for a mixer that has stalled.
const PATIENCE := 500_000

@export var game: SampleGame

var _has_played := false


func _ready() -> void:
	await game.ready
	for mover in game.player.movers:
		mover.jumped.connect(_play.bind($Jump))
		mover.landed.connect(_on_landed)
		if mover is DoubleJumpCharacter:
			mover.double_jumped.connect(_play.bind($DoubleJump))
	for guard in Lightfoot.get_guards(game):
		guard.alert_changed.connect(_on_alert_changed)
	game.player.pebble_landed.connect(_play.bind($Pebble))
	game.checkpoint_reached.connect(_play.bind($Checkpoint).unbind(1))
	game.run_failed.connect(_play.bind($Failure).unbind(1))
	game.goal_reached.connect(_play.bind($Goal))


# Godot frees a stopped sound only after its next mix, and reports a leak if the game ends first.
func _exit_tree() -> void:
	if not _has_played:
		return
	for tone: SampleTone in get_children():
		tone.stop()
	var stopped_at := Time.get_ticks_usec()
	var waited := 0
	while waited < PATIENCE and waited - AudioServer.get_time_since_last_mix() * 1e6 < MIX_PERIOD:
		OS.delay_msec(1)
		waited = Time.get_ticks_usec() - stopped_at


func _play(tone: SampleTone) -> void:
	_has_played = true
	tone.play()


func _on_landed(fall_speed: float) -> void:
	# The first tick's settling, and a step down, are no landing to the ear.
	if fall_speed > 2.0:
		$Land.volume_linear = 0.5 * minf(fall_speed / HARD_LANDING, 1.0)
		_play($Land)


func _on_alert_changed(level: int) -> void:
	if level == GuardVision.ALERT_SUSPICIOUS and game.playing:
		_play($Suspicion)


func _on_mechanism_used() -> void:
	_play($Lever)
