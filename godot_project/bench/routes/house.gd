extends Node3D
## A house of 25 by 40 m with two storeys, four of the kit's doors, and the kit's player.

const KIT := "res://addons/lightfoot/kit/"
const SIZE := Vector3(25.0, 4.0, 40.0)
const THICKNESS := 0.3
const DOORWAY := Vector2(1.2, 2.2)


func _enter_tree() -> void:
	_add_block(Vector3(0.0, -1.0, 0.0), Vector3(SIZE.x, 0.0, SIZE.z))
	for height: float in [SIZE.y, 2.0 * SIZE.y]:
		# The upper floor has a stairwell.
		var from := Vector3(3.0 if height == SIZE.y else 0.0, height - THICKNESS, 0.0)
		_add_block(from, Vector3(SIZE.x, height, SIZE.z))
		_add_block(Vector3(0.0, from.y, 11.0), Vector3(3.0, height, SIZE.z))
	for side: float in [0.0, 1.0]:
		var far := Vector3(SIZE.x, 2.0 * SIZE.y, SIZE.z)
		_add_block(
			Vector3(side * (SIZE.x + 1.0) - 1.0, 0.0, 0.0), Vector3(side * SIZE.x, far.y, far.z)
		)
		_add_block(
			Vector3(0.0, 0.0, side * (SIZE.z + 1.0) - 1.0), Vector3(far.x, far.y, side * SIZE.z)
		)
	for step in 20:
		_add_block(Vector3(0.0, 0.0, 3.0 + 0.4 * step), Vector3(3.0, 0.2 * (step + 1), 11.0))
	for height: float in [0.0, SIZE.y]:
		for depth: float in [14.0, 27.0]:
			_add_wall(Vector3(SIZE.x / 2.0, height, depth))
	_add_from_kit("player.tscn", Vector3(10.0, 0.02, 3.0))
	var exit := Marker3D.new()
	exit.name = "Exit"
	exit.position = Vector3(20.0, SIZE.y, 37.0)
	add_child(exit)


func _add_wall(threshold: Vector3) -> void:
	var half := Vector3(DOORWAY.x / 2.0, 0.0, THICKNESS / 2.0)
	var top := threshold + half + Vector3.UP * SIZE.y
	var foot := threshold - half
	_add_block(Vector3(0.0, foot.y, foot.z), Vector3(foot.x, top.y, top.z))
	_add_block(Vector3(top.x, foot.y, foot.z), Vector3(SIZE.x, top.y, top.z))
	_add_block(foot + Vector3.UP * DOORWAY.y, top)
	_add_from_kit("props/door.tscn", threshold)


func _add_from_kit(file: String, at: Vector3) -> void:
	var scene: PackedScene = load(KIT + file)
	var node: Node3D = scene.instantiate()
	node.position = at
	add_child(node, true)


func _add_block(from: Vector3, to: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = (to - from).abs()
	var collider := CollisionShape3D.new()
	collider.shape = box
	var body := StaticBody3D.new()
	body.position = (from + to) / 2.0
	body.add_child(collider)
	add_child(body, true)
