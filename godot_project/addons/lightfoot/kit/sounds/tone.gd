extends AudioStreamWAV
## A short sound that is computed from a few notes, so the kit needs no audio files.
## Play it with [code]speaker.gd[/code].

const RATE := 22_050
## Seconds. A note that began at full volume would click.
const ATTACK := 0.004

## In hertz, one after another.
@export var notes := PackedFloat32Array()
## Seconds for each note.
@export var note_time := 0.1
## Seconds that the last note goes on for, after that.
@export var ring_time := 0.0
## Octaves that the pitch moves during a note.
@export var slide := 0.0
## 0 is a soft whistle, and 1 a buzz.
@export_range(0.0, 1.0) var edge := 0.0
## The share that is noise, for thuds and splashes.
@export_range(0.0, 1.0) var noise := 0.0
## Above 0, each wave rings at this many hertz, as in a throat or a hinge.
@export var formant := 0.0
@export_range(0.0, 1.0) var loudness := 0.5

var _wave: AudioStreamWAV


## The sound, as a stream that has no script. The mixer may hold one until after scripts have shut
## down, and Godot would crash on this one then.
func get_wave() -> AudioStreamWAV:
	if _wave:
		return _wave
	var samples := PackedByteArray()
	for index in notes.size():
		var is_last := index == notes.size() - 1
		samples += _compute_note(notes[index], note_time + (ring_time if is_last else 0.0))
	_wave = AudioStreamWAV.new()
	_wave.format = FORMAT_16_BITS
	_wave.mix_rate = RATE
	_wave.data = samples
	return _wave


func _compute_note(pitch: float, seconds: float) -> PackedByteArray:
	var count := int(seconds * RATE)
	var samples := PackedByteArray()
	samples.resize(count * 2)
	# Not the global one, whose numbers belong to the game.
	var dice := RandomNumberGenerator.new()
	var cycles := 0.0
	var hiss := 0.0
	for index in count:
		var along := float(index) / count
		var hertz := pitch * pow(2.0, slide * along)
		cycles = fmod(cycles + hertz / RATE, 1.0)
		# Smoothing dulls the noise of a low note.
		hiss = lerpf(hiss, dice.randf_range(-1.0, 1.0), minf(4.0 * TAU * hertz / RATE, 1.0))
		var wave := sin(TAU * cycles * formant / hertz) * (1.0 - cycles)
		wave = clampf(
			(wave if formant > 0.0 else sin(TAU * cycles)) * (1.0 + edge * 4.0), -1.0, 1.0
		)
		var volume := loudness * minf(index / (ATTACK * RATE), 1.0) * (1.0 - along) ** 2.0
		samples.encode_s16(index * 2, int(lerpf(wave, hiss, noise) * volume * 32767.0))
	return samples
