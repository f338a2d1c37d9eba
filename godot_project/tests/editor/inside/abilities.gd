@tool
extends "res://tests/editor/inside/driver.gd"
## Edits abilities and springs, and compares their drawings with the closed forms.

const Movers := preload("res://tests/editor/previewed_movers.gd")
## It jumps 1.8 m high, for 1.2 s and 4.8 m.
const JUMPER := {"name": "Thief", "jump_gravity": 10.0, "jump_speed": 6.0, "walk_speed": 4.0}
## Captions are rounded to centimetres.
const CLOSE := 0.011


func drive() -> void:
	await open_blank_scene()
	await _try_springs_alone()
	var mover := add_mover("DoubleJumpCharacter", JUMPER)
	await _try_dash(add("LightfootDash", {}, mover))
	await _try_ledge(add("LightfootLedgeGrab", {}, mover), mover)
	await _try_spring(mover)
	for index in Movers.CASES.size():
		await _print_ledges(index)


func _try_dash(dash: Node) -> void:
	await select(dash)
	await _expect("dash", 3.0)
	await _expect("jump and dash", 4.8 + 3.0)
	edit(dash, "distance", 5.5)
	await _expect("dash", 5.5)
	await _expect("jump and dash", 4.8 + 5.5)
	_expect_line_to(Vector3(0, 0, -5.5))
	edit(dash, "air_dashes", 0)
	await _expect_none("jump and dash")
	await _expect("dash", 5.5)
	edit(dash, "enabled", false)
	await _expect_none("dash")


## The top of the jump, the collider's height and the grab's own.
func _try_ledge(grab: Node, mover: Node) -> void:
	await select(grab)
	await _expect("ledge", 1.8 + 1.8 + 0.3)
	edit(grab, "grab_height", 0.75)
	await _expect("ledge", 1.8 + 1.8 + 0.75)
	edit(mover, "timed_window", false)
	edit(mover, "double_jump_mode", DoubleJumpCharacter.DOUBLE_JUMP_SET)
	edit(mover, "double_jump_speed", 4.0)
	await _expect("air jump ledge", 1.8 + 0.8 + 1.8 + 0.75)
	mover.get_child(0).shape.height = 1.2
	await _expect("ledge", 1.8 + 1.2 + 0.75)
	edit(mover, "air_jumps", 0)
	await _expect_none("air jump ledge")


func _try_springs_alone() -> void:
	var zone := add("LightfootZone", {"launch_velocity": Vector3.UP * 9.81})
	await select(zone)
	await _expect("spring", 9.81 / 2.0)
	check("for a new DoubleJumpCharacter" in captions(), "a scene with no mover says what flies")
	edit(zone, "launch_velocity", Vector3(3, -4, 0))
	await until(func(): return captions() == ["spring 5.00 m/s"], "a push down has no arc")
	edit(zone, "launch_velocity", Vector3.ZERO)
	await _expect_none("spring")
	zone.free()


## Thrown up at v, it rises v² / 2g and flies for 2v / g.
func _try_spring(mover: Node) -> void:
	var zone := add("LightfootZone", {"launch_velocity": Vector3(3, 10, 0)})
	add("CollisionShape3D", {"shape": BoxShape3D.new()}, zone)
	zone.position = Vector3(1, 0.5, 1)
	mover.air_control = 1.0
	mover.acceleration_time = 0.0
	await save()
	var saved := FileAccess.get_file_as_string(SCENE)
	await select(mover)
	await select(zone)
	await _expect("spring", 5.0)
	await _expect("steered", (3.0 + 4.0) * 2.0)
	check("6.00 m far" in captions() and "for Thief" in captions(), str(captions()))
	_expect_line_to(Vector3(7, 0, 1))
	await save()
	check(FileAccess.get_file_as_string(SCENE) == saved, "drawing leaves the scene as it was")
	edit(mover, "jump_gravity", 20.0)
	await _expect("spring", 2.5)
	edit(zone, "launch_velocity", Vector3(0, 10, 0))
	edit(zone, "scale", Vector3.ONE * 2.0)
	edit(zone, "rotation", Vector3(0, 0, PI / 3.0))
	await _expect("spring", 5.0 * 5.0 / 40.0)


func _print_ledges(index: int) -> void:
	var mover := Movers.build(index)
	Movers.tune(mover, index)
	level.add_child(mover)
	mover.owner = level
	await select(add("LightfootLedgeGrab", {}, mover))
	print("@ledges ", JSON.stringify([_number("ledge"), _number("air jump ledge")]))


## The number after `title` in a caption, or -1.
func _number(title: String) -> float:
	for text: String in captions():
		if text.begins_with(title + " "):
			return float(text.trim_prefix(title + " ").get_slice(" ", 0))
	return -1.0


func _expect(title: String, metres: float) -> void:
	await rest(0.1)
	var message := "%s is %s m, among %s" % [title, metres, captions()]
	check(absf(_number(title) - metres) < CLOSE, message)


func _expect_none(title: String) -> void:
	await _expect(title, -1.0)


func _expect_line_to(point: Vector3) -> void:
	var mesh: Mesh = part("MeshInstance3D", "LightfootDetails").mesh
	var ends := Array(mesh.surface_get_arrays(mesh.get_surface_count() - 1)[Mesh.ARRAY_VERTEX])
	check(ends.any(func(end): return end.distance_to(point) < CLOSE), "a line ends at %s" % point)
