extends Control
## A gem that glows with the light on the player.

const DARK := Color(0.1, 0.13, 0.28)
const BRIGHT := Color(1.0, 0.85, 0.4)
const CORNERS: Array[Vector2] = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]

## The light level at which the guards start to see.
var threshold := 0.0
var light_level := 0.0:
	set(value):
		light_level = value
		queue_redraw()


func _draw() -> void:
	var exposed := light_level >= threshold
	$Caption.text = "In the light" if exposed else "In the dark"
	var color := DARK.lerp(BRIGHT, lerpf(0.6, 1.0, light_level) if exposed else light_level)
	var center := size / 2.0
	for index in CORNERS.size():
		var from := center + CORNERS[index] * center
		var to := center + CORNERS[index - 1] * center
		draw_colored_polygon([center, from, to], color.darkened(0.12 * index))
		draw_line(from, to, color.lightened(0.5), 2.0, true)
