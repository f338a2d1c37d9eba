extends Control
## A ring round the middle of the screen, with an arrow and a meter for each guard who is aware of
## the player. Up is the way that the camera faces.

## The ring's radius, as a share of the screen's height.
const RING := 0.26
## Half of a meter's length, in radians.
const SPREAD := 0.2
const BACKING := Color(0.03, 0.04, 0.1, 0.7)

## For each watcher, the angle clockwise from the top of the ring, and its awareness.
var bearings := PackedFloat32Array()
var meters := PackedFloat32Array()


func _draw() -> void:
	var center := size / 2.0
	var radius := size.y * RING
	for index in bearings.size():
		var angle := bearings[index] - PI / 2.0
		var filled := SPREAD * meters[index]
		var color := Color.GOLD.lerp(Color.RED, meters[index])
		draw_arc(center, radius, angle - SPREAD, angle + SPREAD, 12, BACKING, 14.0, true)
		draw_arc(center, radius, angle - filled, angle + filled, 12, color, 9.0, true)
		var outward := Vector2.from_angle(angle)
		var base := center + outward * (radius + 11.0)
		var wing := outward.orthogonal() * 12.0
		var head := PackedVector2Array([base - wing, base + outward * 18.0, base + wing])
		draw_colored_polygon(head, color)
		draw_polyline(head + head.slice(0, 1), BACKING, 2.0, true)


func show_watchers_of(player: Node3D) -> void:
	bearings.clear()
	meters.clear()
	var camera := player.get_viewport().get_camera_3d()
	var right := camera.global_basis.x if camera else Vector3.RIGHT
	for guard in Lightfoot.get_watchers(player):
		var offset := guard.global_position - player.global_position
		bearings.append(atan2(offset.dot(right), offset.dot(Vector3.UP.cross(right))))
		meters.append(guard.get_awareness_of(player))
	queue_redraw()
