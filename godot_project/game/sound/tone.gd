class_name SampleTone
extends AudioStreamPlayer
## A short sound that is computed from a few notes, so the sample needs no audio files.

const RATE := 22_050
## Seconds. A note that began at full volume would click.
const ATTACK := 0.004

## In hertz, one after another.
@export var notes: Array[float] = []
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


func _ready() -> void:
	var wave := AudioStreamWAV.new()
	wave.format = AudioStreamWAV.FORMAT_16_BITS
	wave.mix_rate = RATE
	var data := PackedByteArray()
	for index in notes.size():
		var is_last := index == notes.size() - 1
		data += _compute(notes[index], note_time + (ring_time if is_last else 0.0))
	wave.data = data
	stream = wave


func _compute(pitch: float, seconds: float) -> PackedByteArray:
	var count := int(seconds * RATE)
	var data := PackedByteArray()
	data.resize(count * 2)
	var phase := 0.0
	var hiss := 0.0
	for index in count:
		var along := float(index) / count
		var step := TAU * pitch * pow(2.0, slide * along) / RATE
		phase += step
		# Smoothing dulls the noise of a low note.
		hiss = lerpf(hiss, randf_range(-1.0, 1.0), minf(step * 4.0, 1.0))
		var tone := clampf(sin(phase) * (1.0 + edge * 4.0), -1.0, 1.0)
		var volume := minf(index / (ATTACK * RATE), 1.0) * (1.0 - along) ** 2.0
		data.encode_s16(index * 2, int(lerpf(tone, hiss, noise) * volume * 32767.0))
	return data
