extends SceneTree
## A guard and a player with each kind of wall between them. Run alone, it starts a game with them.

const KINDS: Array[String] = ["body", "csg", "grid_map"]

var _spotted_through: Array[String] = []


static func build(kind: String) -> Node3D:
	var level := Node3D.new()
	var guard := GuardVision.new()
	guard.name = "Guard"
	guard.time_to_spot_player = 0.0
	var player := Node3D.new()
	player.position.z = -3
	player.add_to_group("player")
	var wall := _wall(kind)
	wall.name = "Wall"
	wall.position.z = -1.5
	for node: Node in [guard, player, wall]:
		level.add_child(node)
	return level


static func _wall(kind: String) -> Node3D:
	if kind == "csg":
		var combiner := CSGCombiner3D.new()
		combiner.use_collision = true
		combiner.add_child(CSGBox3D.new())
		return combiner
	if kind == "grid_map":
		var map := GridMap.new()
		map.mesh_library = MeshLibrary.new()
		map.mesh_library.create_item(0)
		map.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D()])
		for axis in "xyz":
			map.set("cell_center_" + axis, false)
		map.set_cell_item(Vector3i.ZERO, 0)
		return map
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	body.add_child(collider)
	return body


func _initialize() -> void:
	for kind in KINDS:
		var level := build(kind)
		level.position.x = 100 * KINDS.find(kind)
		level.get_node("Guard").player_spotted.connect(func(_player): _spotted_through.append(kind))
		root.add_child(level)
	for _tick in 5:
		await physics_frame
	print("spotted through ", _spotted_through)
	quit()
