@tool
extends "res://tests/editor/inside/driver.gd"
## Switches the floor map on, and reads its tiles' colours as walls and guards change.

enum Tile { NONE, UNSEEN, QUICK, SLOW, COVERED }

const AHEAD := Vector2(-1.5, -3.5)
const BEHIND_WALL := Vector2(1.5, -3.5)
const ASIDE := Vector2(-3.5, -1.1)
const BEHIND := Vector2(0.1, 3.1)


func drive() -> void:
	await open_blank_scene()
	add(
		"CSGBox3D",
		{"size": Vector3(30, 1, 30), "position": Vector3.DOWN * 0.5, "use_collision": true}
	)
	var wall := add("StaticBody3D", {"position": Vector3(1.0, 0.0, -2.5)})
	add("CollisionShape3D", {"shape": BoxShape3D.new()}, wall).shape.size = Vector3(1, 3, 0.2)
	var eye := Vector3.UP * 1.6
	add("GuardVision", {"position": eye, "peripheral_angle": 180.0, "peripheral_rate": 0.2})
	await rest()
	await _expect({AHEAD: Tile.NONE})

	var bar := part("Control", "LightfootFloorBar")
	var options := part("Control", "LightfootFloorOptions")
	check(bar.visible, "a scene with a guard has the switch")
	part("Button", "*", bar).button_pressed = true
	await _expect({AHEAD: Tile.QUICK, BEHIND_WALL: Tile.UNSEEN, ASIDE: Tile.SLOW})
	await _expect({BEHIND: Tile.UNSEEN, Vector2(0.1, -6.1): Tile.NONE})
	edit(wall, "position", Vector3(-1.0, 0.0, -2.5))
	await _expect({AHEAD: Tile.UNSEEN, BEHIND_WALL: Tile.QUICK})
	await pick("Undo")
	await _expect({AHEAD: Tile.QUICK, BEHIND_WALL: Tile.UNSEEN})
	await select(level.get_node("GuardVision"))
	await until(func(): return "hears a 10 m noise at 10.0 m" in captions(), "hearing is shown")
	check("through a wall 5.0 m" in captions(), "so is hearing through a wall")
	await _check_cover(part("SpinBox", "*", options))
	await _check_groups(part("OptionButton", "Group", options))
	part("SpinBox", "*", options).value = 2.0
	await _expect({BEHIND_WALL: Tile.QUICK})
	add("GuardVision", {"position": eye, "rotation": Vector3.UP * PI})
	await _expect({AHEAD: Tile.QUICK, BEHIND: Tile.QUICK})
	part("Button", "*", bar).button_pressed = false
	await _expect({AHEAD: Tile.NONE})
	part("Button", "*", bar).button_pressed = true
	part("SpinBox", "*", options).value = 0.9
	await _check_patrol(part("OptionButton", "Topic", options))


## He walks 12 m along +X and back in the dark, and waits for 20 s at each end. Nobody else counts.
func _check_patrol(topic: OptionButton) -> void:
	for sentry in level.find_children("*", "GuardVision"):
		sentry.enabled = false
	var path := add("Path3D", {"curve": Curve3D.new(), "position": Vector3(-6, 0, 8)})
	for x in [0, 12]:
		path.curve.add_point(Vector3.RIGHT * x)
	var guard: Node3D = load("res://addons/lightfoot/kit/guard.tscn").instantiate()
	guard.position = path.position
	level.add_child(guard)
	guard.owner = level
	guard.get_node("GuardVision").min_light_level = 0.1
	guard.get_node("GuardVision").view_distance = 6.0
	var past_the_end := Vector2(10, 8)
	await _expect({Vector2(-6, 4): Tile.QUICK, past_the_end: Tile.NONE})
	edit(guard, "patrol", path)
	edit(guard, "patrol_pause", 20.0)
	await _expect({past_the_end: Tile.QUICK, Vector2(0, 2.6): Tile.UNSEEN})

	topic.select(1)
	await _expect({past_the_end: Tile.QUICK, Vector2(6, 4): Tile.SLOW})
	edit(guard, "patrol_pause", 0.0)
	edit(guard, "turn_time", 0.0)
	await _expect({Vector2(11.5, 8): Tile.SLOW, Vector2(6, 4): Tile.UNSEEN})

	for height in [1.0, 5.0]:
		var box := {"size": Vector3(3, height * 2, 3), "position": Vector3(height * 2, 0, -10)}
		add("CSGBox3D", box.merged({"use_collision": true}))
	await rest()
	topic.select(2)
	await _expect({Vector2(-12, -12): Tile.QUICK})
	await until(func(): return _tile_at(Vector2(2, -10), 1.0) == Tile.QUICK, "he gets on a crate")
	await until(func(): return _tile_at(Vector2(10, -10), 5.0) == Tile.UNSEEN, "not on a roof")


func _check_cover(height: SpinBox) -> void:
	var grass := add("LightfootCover", {"position": Vector3(AHEAD.x, 0.0, AHEAD.y)})
	add("CollisionShape3D", {"shape": BoxShape3D.new()}, grass)
	edit(grass, "crouch_only", true)
	height.value = 0.45
	await _expect({AHEAD: Tile.COVERED})
	height.value = 0.9
	await _expect({AHEAD: Tile.QUICK})


func _check_groups(choice: OptionButton) -> void:
	var turned := {"position": Vector3.UP * 1.6, "rotation": Vector3.UP * PI}
	add("GuardVision", turned.merged({"target_group": &"rats"}))
	await until(func(): return choice.visible and choice.text == "player", "there is a choice")
	await rest()
	await _expect({AHEAD: Tile.QUICK, BEHIND: Tile.UNSEEN})
	choice.select(1)
	await _expect({AHEAD: Tile.UNSEEN, BEHIND: Tile.QUICK})
	choice.select(0)


func _expect(tiles: Dictionary) -> void:
	for place: Vector2 in tiles:
		var message := "%s is %s" % [place, Tile.find_key(tiles[place])]
		await until(func(): return _tile_at(place) == tiles[place], message)


func _tile_at(place: Vector2, height := 0.0) -> Tile:
	var mesh: Mesh = part("MeshInstance3D", "LightfootFloorMap").mesh
	if not mesh or mesh.get_surface_count() == 0:
		return Tile.NONE
	var arrays := mesh.surface_get_arrays(0)
	var corners: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	for index in range(0, corners.size(), 3):
		if corners[index].distance_to(Vector3(place.x, height, place.y)) < 0.2:
			var color: Color = arrays[Mesh.ARRAY_COLOR][index]
			if color.b > color.g and color.b > color.r:
				return Tile.UNSEEN
			if color.g > color.r:
				return Tile.COVERED
			return Tile.SLOW if color.g > 0.5 else Tile.QUICK
	return Tile.NONE
