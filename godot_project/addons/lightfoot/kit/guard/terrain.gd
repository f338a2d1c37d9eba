extends RefCounted
## Asks the physics world about the level round a guard. Characters are never part of an answer, so
## no answer tells him where a target is.

## Guards open the bodies in this group, and those under a node in it.
const DOORS := &"lightfoot_doors"
## A place that is higher than this above the floor is too high for a jump from there.
const HIGHEST_JUMP := 3.5
## A ray to the floor starts this far above a place, which may be just inside the floor.
const FLOOR_MARGIN := 0.25
const MOST_AREAS := 256

var _body: CharacterBody3D
var _vision: GuardVision
var _ray := PhysicsRayQueryParameters3D.new()


func _init(body: CharacterBody3D, vision: GuardVision) -> void:
	_body = body
	_vision = vision


## The nearest of [param node] and its ancestors that is in [param group], or null.
static func find_in_lineage(node: Node, group: StringName) -> Node:
	while node and not node.is_in_group(group):
		node = node.get_parent()
	return node


func is_clear(from: Vector3, to: Vector3) -> bool:
	return _cast(from, to).is_empty()


## The floor within [param depth] under [param place]. It is [code]Vector3.INF[/code] if there is
## none, or if it is too steep to stand on.
func find_floor(place: Vector3, depth: float) -> Vector3:
	var hit := _cast(place, place + Vector3.DOWN * depth)
	if hit.is_empty() or Vector3.UP.angle_to(hit.normal as Vector3) > _body.floor_max_angle:
		return Vector3.INF
	return hit.position


## Where something at [param place] will come down, or that place if it is high in the air.
func ground(place: Vector3) -> Vector3:
	var below := find_floor(place + Vector3.UP * FLOOR_MARGIN, HIGHEST_JUMP)
	return below if below.is_finite() else place


## The areas that touch [param shape] at [param place], as [code]intersect_shape[/code] gives them.
func find_areas(place: Vector3, shape: Shape3D) -> Array[Dictionary]:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	query.transform.origin = place
	query.collide_with_areas = true
	query.collide_with_bodies = false
	return _body.get_world_3d().direct_space_state.intersect_shape(query, MOST_AREAS)


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	var space := _body.get_world_3d().direct_space_state
	var passed: Array[RID] = [_body.get_rid()]
	_ray.from = from
	_ray.to = to
	_ray.collision_mask = _body.collision_mask
	_ray.exclude = passed
	var hit := space.intersect_ray(_ray)
	while hit and not _is_solid(hit.collider as Node):
		passed.append(hit.rid)
		_ray.exclude = passed
		hit = space.intersect_ray(_ray)
	return hit


func _is_solid(node: Node) -> bool:
	return not (
		node is CharacterBody3D
		or find_in_lineage(node, _vision.target_group)
		or find_in_lineage(node, DOORS)
	)
