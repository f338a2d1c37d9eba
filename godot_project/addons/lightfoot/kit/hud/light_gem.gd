extends Control
## A gem that glows with the light on the player.

const DARK := Color(0.1, 0.13, 0.28)
const BRIGHT := Color(1.0, 0.85, 0.4)
const CORNERS: Array[Vector2] = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]

## From the player's LightfootTarget. It is 1 for a player who has none.
var light_level := 1.0
## Whether that is enough for some guard to see by.
var is_exposed := true

@onready var caption: Label = $Caption


func _draw() -> void:
	var color := DARK.lerp(BRIGHT, lerpf(0.6, 1.0, light_level) if is_exposed else light_level)
	var center := size / 2.0
	for index in CORNERS.size():
		var from := center + CORNERS[index] * center
		var to := center + CORNERS[index - 1] * center
		draw_colored_polygon([center, from, to], color.darkened(0.12 * index))
		draw_line(from, to, color.lightened(0.5), 2.0, true)


func show_light_on(player: Node3D) -> void:
	light_level = 1.0
	for target: LightfootTarget in player.find_children("*", "LightfootTarget", false, false):
		light_level = target.light_level
	var guards := Lightfoot.get_guards(player)
	is_exposed = guards.is_empty() or guards.any(_has_enough_light)
	caption.text = "In the light" if is_exposed else "In the dark"
	queue_redraw()


func _has_enough_light(guard: GuardVision) -> bool:
	return light_level >= guard.min_light_level
