## Asks the physics world what is in a guard's way.

const LOOK_AHEAD := 0.4
## He does not walk off anything higher than this.
const DEEPEST_DROP := 1.0


## Whether the start of [param way] is free, and has ground under it.
static func can_walk(body: VariableJumpBody, way: Vector3) -> bool:
	var step := way.limit_length(LOOK_AHEAD)
	var ahead := body.global_position + step
	var ray := PhysicsRayQueryParameters3D.create(
		ahead + Vector3.UP * DEEPEST_DROP, ahead + Vector3.DOWN * DEEPEST_DROP, body.collision_mask
	)
	ray.exclude = [body.get_rid()]
	var has_ground := not body.get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
	return has_ground and is_clear(body, step)


## Whether his body meets no wall along [param travel]. A slope or a step is no wall.
static func is_clear(body: VariableJumpBody, travel: Vector3) -> bool:
	var hit := KinematicCollision3D.new()
	for lift: float in [0.0, body.step_height]:
		var from := body.global_transform.translated(Vector3.UP * lift)
		if not body.test_move(from, travel, hit) or hit.get_angle() <= body.floor_max_angle:
			return true
	return false
