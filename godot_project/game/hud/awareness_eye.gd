extends Control
## An eye that opens and reddens as the guards grow aware of the player.

const CALM := Color(0.75, 0.8, 0.95, 0.7)
const SEGMENTS := 16

var awareness := 0.0:
	set(value):
		awareness = value
		queue_redraw()


func _draw() -> void:
	var color := Color.GOLD.lerp(Color.RED, awareness) if awareness > 0.0 else CALM
	var center := size / 2.0
	var opening := lerpf(0.3, 1.0, awareness) * (center.y - 8.0)
	for side: float in [-1.0, 1.0]:
		var lid := PackedVector2Array()
		for index in SEGMENTS + 1:
			var along := float(index) / SEGMENTS
			lid.append(Vector2(along * size.x, center.y + side * opening * sin(along * PI)))
		draw_polyline(lid, color, 2.5, true)
	draw_circle(center, opening * 0.6, color, true, -1.0, true)
	draw_rect(Rect2(0.0, size.y, size.x, 4.0), Color(CALM, 0.25))
	draw_rect(Rect2(0.0, size.y, size.x * awareness, 4.0), color)
