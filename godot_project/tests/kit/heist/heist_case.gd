extends "res://tests/kit/kit_case.gd"
## The base of the tests of the props: a `player` at the origin who faces -Z, and its `hands`.

var player: DoubleJumpCharacter
var hands: LightfootInteractor


func before_each():
	await super()
	add_player("player")
	await ticks()


func add_player(scene: String) -> void:
	if is_instance_valid(player):
		player.free()
	player = yard.add(scene)
	player.restarts_level = false
	player.use_input_actions = false
	hands = player.get_node("Use")


func add_prop(prop: String, at := Vector3.ZERO, settings := {}):
	var node: Node3D = load(Yard.KIT % ("props/" + prop)).instantiate()
	node.position = at
	for property in settings:
		node.set(property, settings[property])
	yard.add_child(node, true)
	return node


## A guard's eyes and ears with no body, which look along -Z.
func add_eye(at: Vector3, degrees := 0.0) -> GuardVision:
	var eye := GuardVision.new()
	eye.position = at + Vector3.UP * 1.6
	eye.rotation_degrees.y = degrees
	eye.view_distance = 10.0
	yard.add_child(eye, true)
	return eye


func tap(ability := "Use") -> void:
	await ticks()
	player.get_node(ability).pressed = true
	player.get_node(ability).pressed = false
	await ticks()


func walk(direction: Vector3, count: int) -> void:
	player.steer(direction)
	await ticks(count)
	player.steer(Vector3.ZERO)
	await ticks(6)


func visit(place: Vector3) -> void:
	player.teleport(place)
	await ticks(3)


func press_key(code: Key, count := 2) -> void:
	for held in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = code
		event.pressed = held
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await ticks(count if held else 2)
