extends AudioStreamPlayer3D
## Plays the kit's computed tones, and any other AudioStream.
##
## The kit's scenes hide it, or its icon would cover the prop in the editor. It plays all the same.

const Tone := preload("tone.gd")
## Microseconds. The mixer fills its buffer at least this often.
const MIX_PERIOD := 15_000
## Microseconds to wait for a mixer that has stalled.
const PATIENCE := 500_000

static var _has_spoken := false


func _exit_tree() -> void:
	stop()


## Plays [param sound] from its start. Null is silence.
func say(sound: AudioStream = stream) -> void:
	if not sound or not is_inside_tree():
		return
	if not _has_spoken:
		_has_spoken = true
		get_tree().root.tree_exiting.connect(_await_mixer)
	stream = (sound as Tone).get_wave() if sound is Tone else sound
	play()


# Godot frees a stopped sound only after its next mix, and reports a leak if the game ends first.
static func _await_mixer() -> void:
	var stopped_at := Time.get_ticks_usec()
	var waited := 0
	while waited < PATIENCE and waited - AudioServer.get_time_since_last_mix() * 1e6 < MIX_PERIOD:
		OS.delay_msec(1)
		waited = Time.get_ticks_usec() - stopped_at
