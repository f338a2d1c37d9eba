extends Node3D
## A mover runs past a body and a noise, and a scripted guard goes after it. All of its state is in
## a quick save, so another process can go on from one.

const LENGTH := 150

var player := VariableJumpBody.new()
var chaser := Chaser.new()
var evidence := LightfootEvidence.new()


class Chaser:
	extends Node3D

	var vision := GuardVision.new()
	var trail: Array[Vector3] = []
	var accepts := true

	func _init() -> void:
		add_to_group("lightfoot_saved")
		vision.name = "Vision"
		vision.position.y = 1.6
		vision.view_distance = 8.0
		add_child(vision)

	func _physics_process(delta: float) -> void:
		if vision.alert_level != GuardVision.ALERT_CALM:
			trail.append(position)
			position = position.move_toward(vision.interest_position, 2.0 * delta)

	func capture_state() -> Dictionary:
		return {"pose": transform, "trail": trail}

	func restore_state(state: Dictionary) -> bool:
		if accepts:
			transform = state.pose
			trail.assign(state.trail)
		return accepts


func _init() -> void:
	var ground := StaticBody3D.new()
	_add_shape(ground, BoxShape3D.new(), -0.5).size = Vector3(99, 1, 99)
	_add_shape(player, CapsuleShape3D.new(), 1.0)
	player.use_input_actions = false
	player.position = Vector3(0, 0, -3)
	player.add_to_group("player")
	evidence.position = Vector3(1, 0.2, -5)
	evidence.time_to_notice = 0.2
	var parts := {"Ground": ground, "Player": player, "Chaser": chaser, "Body": evidence}
	for part: String in parts:
		parts[part].name = part
		add_child(parts[part])


func arrange(at_tick: int) -> void:
	player.move_input = Vector2(0.5, -0.5 if at_tick < 90 else 0.5)


func report(at_tick: int) -> String:
	var vision := chaser.vision
	var state := [player.position, chaser.position, chaser.trail.size(), vision.awareness]
	state.append_array([vision.alert_level, vision.interest_position, evidence.capture_snapshot()])
	return "%d %s" % [at_tick, var_to_bytes(state).hex_encode().md5_text()]


func _add_shape(body: Node3D, shape: Shape3D, height: float) -> Shape3D:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position.y = height
	body.add_child(collider)
	return shape
