extends RefCounted
## A level whose player has every recipe of the manual, the camera's too, and a run that uses each.

const Case := preload("res://tests/case.gd")
const HEADINGS := {
	"Grapple": ["abilities.md", "A grapple"],
	"ZipLine": ["abilities.md", "A zip line"],
	"KnockBack": ["abilities.md", "Knock-back"],
	"Roll": ["abilities.md", "Root motion"],
	"Glide": ["abilities.md", "Your first ability"],
	"Arm": ["movers.md", "A third-person camera"],
}
const TICKS := 520
## The ticks at which each part of the run begins.
const ROLL := 10
const HIT := 60
const GRAPPLE := 130
const GLIDE := 190
const ZIP := 330


static func source_of(title: String) -> String:
	var page := FileAccess.get_file_as_string(Case.option("docs").path_join(HEADINGS[title][0]))
	var section := page.get_slice("\n## %s\n" % HEADINGS[title][1], 1)
	return section.get_slice("```gdscript\n", 1).get_slice("```", 0)


## Every node is owned, and every script is a file, so that it can be saved as a scene.
static func build(kind: String) -> Node3D:
	var level := Node3D.new()
	level.name = "Level"
	_add_box(level, "Floor", Vector3(200, 1, 200), Vector3(0, -0.5, 0))
	_add_box(level, "Roof", Vector3(200, 1, 200), Vector3(0, 10.5, 0))
	var line: Path3D = _add(level, Path3D.new(), "Line")
	line.curve = Curve3D.new()
	line.curve.add_point(Vector3(-9, 2.4, 0))
	line.curve.add_point(Vector3(3, 2.4, 0))
	line.curve.add_point(Vector3(3, 4, -6))
	line.add_to_group("zip_lines", true)

	var player: Node3D = _add(level, ClassDB.instantiate(kind), "Player")
	player.use_input_actions = false
	player.walk_speed = 5.0
	player.air_control = 1.0
	player.facing_node = _add(player, Node3D.new(), "Model")
	if player is CharacterBody3D:
		var shape: CollisionShape3D = _add(player, CollisionShape3D.new(), "Shape")
		shape.shape = CapsuleShape3D.new()
	else:
		player.box_size = Vector3(1, 2, 1)
	player.position.y = 1.0
	for title: String in HEADINGS:
		var path := "user://%s.gd" % title
		FileAccess.open(path, FileAccess.WRITE).store_string(source_of(title))
		_add(player, load(path).new(), title)
	player.input_space = player.get_node("Arm")
	player.get_node("Grapple").camera = _add(player.input_space, Camera3D.new(), "Camera")
	player.get_node("Roll").clip = _roll()
	return level


## Gives the input of one tick.
static func steer(player: Node3D, tick: int) -> void:
	var arm: Node3D = player.get_node("Arm")
	arm.rotation = Vector3(1.2, 0, 0) if tick < GLIDE else Vector3(0, (tick - GLIDE) * 0.02, 0)
	player.get_node("Grapple").aim = -arm.global_basis.z
	player.get_node("Roll").pressed = tick == ROLL
	if tick == HIT:
		player.get_node("KnockBack").hit(player.global_position + Vector3.FORWARD)
	player.jump_input = tick == HIT + 5
	player.get_node("Grapple").pressed = tick >= GRAPPLE and tick < GLIDE
	player.get_node("Glide").pressed = tick >= GLIDE and tick < GLIDE + 60
	player.get_node("ZipLine").pressed = tick == ZIP + 60
	var to_line := Vector3(-player.position.x, 0, -player.position.z)
	player.steer(to_line.limit_length() if tick >= GLIDE + 30 and tick < ZIP + 60 else Vector3.ZERO)


## It goes 2 m forward in half a second, faster at first.
static func _roll() -> Animation:
	var clip := Animation.new()
	clip.length = 0.5
	clip.track_set_path(clip.add_track(Animation.TYPE_POSITION_3D), "Skeleton3D:Root")
	clip.position_track_insert_key(0, 0.0, Vector3.ZERO)
	clip.position_track_insert_key(0, 0.25, Vector3(0, 0.3, -1.5))
	clip.position_track_insert_key(0, 0.5, Vector3(0, 0, -2))
	return clip


static func _add_box(level: Node, title: String, size: Vector3, at: Vector3) -> void:
	var body: Node3D = _add(level, StaticBody3D.new(), title)
	body.position = at
	var collider: CollisionShape3D = _add(body, CollisionShape3D.new(), "Shape")
	collider.shape = BoxShape3D.new()
	collider.shape.size = size


static func _add(parent: Node, node: Node, title: String) -> Node:
	node.name = title
	parent.add_child(node)
	node.owner = parent.owner if parent.owner else parent
	return node
