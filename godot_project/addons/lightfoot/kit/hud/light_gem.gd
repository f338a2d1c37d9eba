extends Control
## A gem that glows with the light on the player.

const DARK := Color(0.1, 0.13, 0.28)
const BRIGHT := Color(1.0, 0.85, 0.4)
const CORNERS: Array[Vector2] = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]

## The light on the player, as guards measure it.
var light_level := 1.0
## Whether that is enough for a guard to see by.
var is_exposed := true

@onready var caption: Label = get_node_or_null(^"Caption")


func _draw() -> void:
	var color := DARK.lerp(BRIGHT, lerpf(0.6, 1.0, light_level) if is_exposed else light_level)
	var center := size / 2.0
	for index in CORNERS.size():
		var from := center + CORNERS[index] * center
		var to := center + CORNERS[index - 1] * center
		draw_colored_polygon([center, from, to], color.darkened(0.12 * index))
		draw_line(from, to, color.lightened(0.5), 2.0, true)


func show_light_on(player: Node3D) -> void:
	var target: LightfootTarget = _first_child(player, "LightfootTarget")
	if target:
		light_level = target.light_level
	else:
		light_level = Lightfoot.get_light_level(_middle_of(player), player)
	is_exposed = _is_light_enough(player, target != null and target.use_light_level)
	if is_instance_valid(caption):
		caption.text = "In the light" if is_exposed else "In the dark"
	queue_redraw()


# A guard who needs no light counts only near the player, or one camera would light a whole level.
func _is_light_enough(player: Node3D, always_needs_light: bool) -> bool:
	var is_too_dark_for_some := false
	var night_guards: Array[GuardVision] = []
	for guard in Lightfoot.get_guards(player):
		if not player.is_in_group(guard.target_group):
			continue
		if guard.min_light_level == 0.0 and not always_needs_light:
			night_guards.append(guard)
		elif light_level > 0.0 and light_level >= guard.min_light_level:
			return true
		else:
			is_too_dark_for_some = true
	return not is_too_dark_for_some or night_guards.any(_could_see.bind(player))


## Whether the guard sees the player, or would by turning.
func _could_see(guard: GuardVision, player: Node3D) -> bool:
	var verdict := guard.check_sight(player)
	if verdict != GuardVision.SIGHT_OUTSIDE_CONE:
		return verdict == GuardVision.SIGHT_CLEAR
	var eye := guard.global_position
	var ray := PhysicsRayQueryParameters3D.create(eye, _middle_of(player), guard.view_mask)
	var hit := player.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit.get("collider", player) == player


func _middle_of(player: Node3D) -> Vector3:
	var shape: Node3D = _first_child(player, "CollisionShape3D")
	return shape.global_position if shape else player.global_position


func _first_child(parent: Node, type: String) -> Node:
	return parent.find_children("*", type, false, false).pop_front()
