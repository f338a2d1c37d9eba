extends LightfootAbility
## Throws a pebble, which makes a noise where it lands. Holding the button shows its arc.
##
## The pebble is these variables and no physics body, so it flies the same way in a replay, and a
## snapshot holds it. There is one in the air at a time.

## The pebble has come down at [param place].
signal landed(place: Vector3)

const Speaker := preload("../sounds/speaker.gd")
const GRAVITY := Vector3(0.0, -9.8, 0.0)
## Degrees above the aim.
const LOFT := 15.0
## Above the mover's origin, standing and crouched.
const HAND_HEIGHTS := Vector2(1.2, 0.7)
## Seconds after which a pebble that has hit nothing is lost.
const LONGEST_FLIGHT := 4.0
## Seconds of flight between two dots of the arc.
const DOT_TIME := 0.05
## The noise is made this many metres off the surface, which would otherwise muffle it.
const CLEARANCE := 0.2

@export_range(1.0, 30.0, 0.1, "or_greater", "suffix:m/s") var speed := 11.0
## How far guards hear it land.
@export_range(0.0, 30.0, 0.1, "or_greater", "suffix:m") var noise_radius := 8.0
## The layers that the pebble hits.
@export_flags_3d_physics var collision_mask := 1
## With one, the throw goes where this looks. With none, it goes along [code]aim[/code] if that is
## set, and else the way that the mover faces.
@export var camera: Camera3D
## Raises the camera's aim, for one that looks down on the player.
@export_range(0.0, 60.0, 1.0, "degrees") var camera_lift := 0.0

@export_group("Parts")
@export var pebble: Node3D
@export var arc: MultiMeshInstance3D
@export var speaker: Speaker

var _origin := Vector3.ZERO
var _velocity := Vector3.ZERO
# Seconds since the throw, or -1 with no pebble in the air.
var _flight_time := -1.0


# The mover, which is the parent, has just made its step.
func _physics_process(delta: float) -> void:
	if _flight_time >= 0.0:
		_fly(delta)
	# The step that sees the press is over before the aim is written, so a tap waits for the next.
	if active and not pressed and active_time > 1.5 * delta:
		_origin = _find_hand()
		_velocity = _find_velocity()
		_flight_time = 0.0
		stop()
	if active and is_instance_valid(camera) and get_parent().get(&"use_input_actions"):
		aim = _raise(-camera.global_basis.z, camera_lift)
	_show()


func _fly(delta: float) -> void:
	var hit := _trace(_origin, _velocity, _flight_time, delta)
	_flight_time += delta
	if hit or _flight_time > LONGEST_FLIGHT:
		_flight_time = -1.0
	if not hit:
		return
	var place: Vector3 = hit.position + hit.normal * CLEARANCE
	Lightfoot.make_noise(place, noise_radius, get_parent() as Node3D)
	if is_instance_valid(speaker):
		speaker.position = place
		speaker.say()
	landed.emit(place)


func _show() -> void:
	if is_instance_valid(pebble):
		pebble.visible = _flight_time >= 0.0
		if pebble.visible:
			pebble.position = _place_at(_origin, _velocity, _flight_time)
	if is_instance_valid(arc):
		arc.visible = active and pressed
		if arc.visible:
			_draw_arc(arc.multimesh, _find_hand(), _find_velocity())


# The last dot is larger, and marks where the pebble will land.
func _draw_arc(dots: MultiMesh, origin: Vector3, velocity: Vector3) -> void:
	dots.instance_count = int(LONGEST_FLIGHT / DOT_TIME)
	for index in dots.instance_count:
		var hit := _trace(origin, velocity, index * DOT_TIME, DOT_TIME)
		var place: Vector3 = hit.get(
			"position", _place_at(origin, velocity, (index + 1) * DOT_TIME)
		)
		dots.set_instance_transform(index, Transform3D(Basis() * (4.0 if hit else 1.0), place))
		dots.visible_instance_count = index + 1
		if hit:
			return


## What a pebble hits in a part of its flight, if anything.
func _trace(origin: Vector3, velocity: Vector3, time: float, length: float) -> Dictionary:
	var mover: Node3D = get_parent()
	var ray := PhysicsRayQueryParameters3D.create(
		_place_at(origin, velocity, time),
		_place_at(origin, velocity, time + length),
		collision_mask
	)
	if mover is CollisionObject3D:
		ray.exclude = [(mover as CollisionObject3D).get_rid()]
	return mover.get_world_3d().direct_space_state.intersect_ray(ray)


func _place_at(origin: Vector3, velocity: Vector3, time: float) -> Vector3:
	return origin + velocity * time + GRAVITY * time * time / 2.0


func _find_hand() -> Vector3:
	var mover: Node3D = get_parent()
	if mover is ArcJumpMover:
		return mover.global_position
	return mover.global_position + Vector3.UP * HAND_HEIGHTS[int(mover.call(&"is_crouching"))]


func _find_velocity() -> Vector3:
	var model: Node3D = get_parent().get(&"facing_node")
	var facing := -(model if model else get_parent() as Node3D).global_basis.z
	return _raise(facing if aim.is_zero_approx() else aim, LOFT) * speed


## Of length 1.
func _raise(direction: Vector3, degrees: float) -> Vector3:
	var right := direction.cross(Vector3.UP)
	if right.is_zero_approx():
		return direction.normalized()
	return direction.normalized().rotated(right.normalized(), deg_to_rad(degrees))


func _on_triggered() -> void:
	if _flight_time < 0.0:
		start()
