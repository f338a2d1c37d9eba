extends "res://tests/case.gd"
## What the guards' tests share. A guard at the origin looks along -Z at a player at AHEAD.

const AHEAD := Vector3(0, 0, -3)
const BEHIND := Vector3(0, 0, 3)
const FAR := Vector3(0, 0, -80)
const TICK := 1.0 / 60.0
const SIGHT_SIGNALS := ["sight_gained", "player_spotted", "sight_lost", "player_lost"]


func _exit_tree() -> void:
	Lightfoot.ray_budget = 0
	Lightfoot.shadow_mask = 0xFFFFFFFF


## Sets `properties` on `node`, then adds it.
func add(node: Node, properties := {}, parent: Node = self) -> Node:
	for property: String in properties:
		assert(property in node, "%s has no %s" % [node, property])
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func add_guard(properties := {}, parent: Node = self) -> GuardVision:
	return add(GuardVision.new(), properties, parent)


## A target with no body, whose aim point is its origin.
func add_point(at := AHEAD, parent: Node = self) -> Node3D:
	var point := Node3D.new()
	point.add_to_group("player")
	return add(point, {"position": at}, parent)


## A capsule 1.8 m tall with its origin at its feet.
func add_body(at: Vector3, body: PhysicsBody3D = CharacterBody3D.new()) -> PhysicsBody3D:
	var capsule := CapsuleShape3D.new()
	capsule.height = 1.8
	capsule.radius = 0.4
	add(
		CollisionShape3D.new(),
		{"name": "Shape", "shape": capsule, "position": Vector3.UP * 0.9},
		body
	)
	return add(body, {"position": at})


func add_player(at := AHEAD, body: PhysicsBody3D = CharacterBody3D.new()) -> PhysicsBody3D:
	body.add_to_group("player")
	return add_body(at, body)


func add_target(parent: Node3D, properties := {}, heights := []) -> LightfootTarget:
	var target := add(LightfootTarget.new(), properties, parent)
	for height: float in heights:
		add(Marker3D.new(), {"position": Vector3.UP * height}, target)
	return target


## A wall across the view, halfway to AHEAD.
func add_wall(layer := 1) -> StaticBody3D:
	return add_box(Vector3(6, 6, 0.2), AHEAD / 2, Vector3.ZERO, layer)


## A box of cover, centred on `at`.
func add_cover(size: Vector3, at: Vector3, properties := {}) -> LightfootCover:
	var cover := LightfootCover.new()
	cover.position = at
	add(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, cover).shape.size = size
	return add(cover, properties)


func add_lamp(light: Light3D, properties := {}) -> Light3D:
	light.add_to_group("stealth_light")
	return add(light, properties)


## A point `degrees` to the right of straight ahead.
func bearing(degrees: float, distance := 3.0) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, -deg_to_rad(degrees)) * distance


## A point `degrees` above straight ahead.
func elevation(degrees: float, distance := 3.0) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.RIGHT, deg_to_rad(degrees)) * distance


func verdict_at(guard: GuardVision, at: Vector3) -> int:
	var point := add(Node3D.new(), {"position": at})
	var verdict := guard.check_sight(point)
	point.free()
	return verdict
