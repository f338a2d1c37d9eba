extends "res://tests/case.gd"
## Builds movers and level geometry. Positions are those of the feet, for the box too.

enum Build { SHAPES, MESHES, CSG }

const BODIES := ["DoubleJumpCharacter", "VariableJumpBody"]
const MOVERS := ["DoubleJumpCharacter", "VariableJumpBody", "ArcJumpMover"]
## The default take-off speed and gravity of each class.
const ARCS := {
	"DoubleJumpCharacter": [5.0, 9.81],
	"VariableJumpBody": [7.0, 15.0],
	"ArcJumpMover": [16.0, 64.0]
}
const TICK := 1.0 / 60.0

var build := Build.SHAPES


func add_mover(kind: String, at := Vector3.ZERO, settings := {}, shape: Shape3D = null) -> Node3D:
	var mover: Node3D = ClassDB.instantiate(kind)
	mover.use_input_actions = false
	if mover is CharacterBody3D:
		var collider := CollisionShape3D.new()
		collider.shape = shape if shape else capsule()
		collider.position.y = 0.9
		mover.add_child(collider)
		# Several share a test, and must not meet.
		mover.collision_layer = 1 << 10
	for property in settings:
		mover.set(property, settings[property])
	mover.position = at + Vector3.UP * sole(mover)
	add_child(mover)
	return mover


## A mover that has found its footing, and moves only through `drive`.
func add_driven(kind: String, at := Vector3.ZERO, settings := {}, shape: Shape3D = null) -> Node3D:
	var mover := add_mover(kind, at, settings.merged({"auto_step": false}), shape)
	drive(mover, 1)
	return mover


func drive(mover: Node3D, count: int, delta := TICK) -> void:
	for _each in count:
		mover.step(delta)


## Steps until the mover lands, and returns the greatest height of its feet.
func drive_to_landing(mover: Node3D, delta := TICK) -> float:
	var apex := feet(mover).y
	for _each in 5000:
		mover.step(delta)
		apex = maxf(apex, feet(mover).y)
		if mover.is_grounded():
			break
	return apex


func tap(mover: Node3D) -> void:
	mover.jump_input = false
	mover.jump_input = true
	mover.jump_input = false


func sole(mover: Node3D) -> float:
	return 0.0 if mover is CharacterBody3D else mover.box_size.y / 2.0


func feet(mover: Node3D) -> Vector3:
	return mover.global_position - Vector3.UP * sole(mover)


func parabola(kind: String, time: float) -> float:
	return ARCS[kind][0] * time - ARCS[kind][1] * time * time / 2.0


func capsule() -> Shape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = 0.4
	shape.height = 1.8
	return shape


## A capsule, a cylinder and a box, each 1.8 m tall and 0.8 m wide.
func hulls() -> Array:
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 0.4
	cylinder.height = 1.8
	var box := BoxShape3D.new()
	box.size = Vector3(0.8, 1.8, 0.8)
	return [capsule(), cylinder, box]


## A static box of the present `build`. CSG is solid only after a tick.
func add_block(size: Vector3, at: Vector3, degrees := Vector3.ZERO) -> Node3D:
	if build == Build.CSG:
		var csg := CSGBox3D.new()
		csg.size = size
		csg.use_collision = true
		csg.position = at
		csg.rotation_degrees = degrees
		add_child(csg)
		return csg
	var body := add_box(size, at, degrees)
	if build == Build.MESHES:
		var mesh := BoxMesh.new()
		mesh.size = size
		body.get_child(0).shape = mesh.create_trimesh_shape()
	return body


func add_span(from: Vector3, to: Vector3) -> Node3D:
	return add_block((to - from).abs(), (from + to) / 2.0)


func add_ground() -> Node3D:
	return add_span(Vector3(-40, -1, -40), Vector3(40, 0, 40))


## A flight that climbs along +X from the origin. Every step reaches as far as `end`.
func add_stairs(risers: int, riser: float, tread: float, end := 6.0, half_width := 5.0) -> void:
	for index in risers:
		var top := (index + 1) * riser
		add_span(Vector3(index * tread, 0, -half_width), Vector3(end, top, half_width))


## A slab whose top face starts at `foot` and climbs along +X, or falls if `degrees` is negative.
func add_ramp(foot: Vector3, degrees: float, length: float) -> Node3D:
	var centre := Vector3(length / 2.0, -0.5, 0).rotated(Vector3.BACK, deg_to_rad(degrees))
	return add_block(Vector3(length, 1, 20), foot + centre, Vector3(0, 0, degrees))


## Calls `body` once for each kind of geometry, in an empty scene.
func in_every_build(body: Callable) -> void:
	for each: Build in Build.values():
		build = each
		await body.call()
		clear()
	build = Build.SHAPES


func clear() -> void:
	for child in get_children():
		child.free()


func about(mover: Node3D, detail: Variant = "") -> String:
	var shape := ""
	if mover is CharacterBody3D:
		shape = mover.get_child(0).shape.get_class()
	return "%s %s on %s %s" % [mover.get_class(), shape, Build.keys()[build], detail]


## Gives `body` a box around `centre`, and adds it.
func add_body(body: PhysicsBody3D, size: Vector3, centre: Vector3) -> PhysicsBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	collider.position = centre
	body.add_child(collider)
	add_child(body)
	return body


## A body with each of the hulls, and an ArcJumpMover.
func add_every_collider(at: Vector3, settings := {}) -> Array:
	var bodies := hulls().map(func(hull): return add_driven(BODIES[1], at, settings, hull))
	return bodies + [add_driven("ArcJumpMover", at, settings)]
