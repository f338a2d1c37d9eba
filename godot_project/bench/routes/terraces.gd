extends Node3D
## Terraces of small blocks, with gaps between them and an exit on the last. It builds itself as it
## enters the tree, so that its scenes stay small.

const TERRACES := 8
const BLOCKS := Vector2i(16, 24)
const BLOCK := 0.5
const RISE := 0.8

## Bevelled triangle meshes, and not boxes.
@export var of_meshes := false
@export var gap := 2.5
## The script of an ability for the player.
@export var ability: GDScript
## The exit is out of reach, so that all of the level is searched.
@export var is_sealed := false


func _enter_tree() -> void:
	# Jolt builds a body anew for each CollisionShape3D that enters the tree, which takes seconds.
	var ground := StaticBody3D.new()
	var shape := _block_shape()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var corner := Vector3(-1.0, -BLOCK / 2.0, -BLOCKS.y * BLOCK / 2.0)
	for terrace in TERRACES:
		corner += Vector3(BLOCKS.x * BLOCK + gap, RISE, 0.0) * signi(terrace)
		for index in BLOCKS.x * BLOCKS.y:
			var cell := Vector3(index % BLOCKS.x, 0.0, floorf(float(index) / BLOCKS.x))
			var bump := Vector3.DOWN * random.randi_range(0, 1) * 0.05
			var block := ground.create_shape_owner(ground)
			ground.shape_owner_set_transform(
				block, Transform3D(Basis(), corner + cell * BLOCK + bump)
			)
			ground.shape_owner_add_shape(block, shape)
	add_child(ground)
	var exit := Marker3D.new()
	exit.name = "Exit"
	exit.position = Vector3(corner.x + 6.0, corner.y + (30.0 if is_sealed else BLOCK), 0.0)
	add_child(exit)
	_add_player()


func _add_player() -> void:
	var player := VariableJumpBody.new()
	player.name = "Player"
	player.position = Vector3(2.0, 0.02, 0.0)
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	_add_shape(player, capsule, Vector3.UP * 0.9)
	if ability:
		var node: Node = ability.new()
		player.add_child(node, true)
	add_child(player)


func _block_shape() -> Shape3D:
	if not of_meshes:
		var box := BoxShape3D.new()
		box.size = Vector3.ONE * BLOCK
		return box
	# A cylinder of four sides is a block, and a narrower top bevels it.
	var mesh := CylinderMesh.new()
	mesh.radial_segments = 4
	mesh.rings = 0
	mesh.height = BLOCK
	mesh.bottom_radius = BLOCK * 0.9
	mesh.top_radius = BLOCK * 0.68
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(Transform3D(Basis(Vector3.UP, PI / 4.0)) * mesh.get_faces())
	return shape


func _add_shape(body: Node, shape: Shape3D, at: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position = at
	body.add_child(collider)
