extends "res://bench/suite.gd"
## What a capture, a restore and a rollback of 8 ticks cost, beside 8 plain steps.

const Glide := preload("res://examples/glide.gd")

const ROLLBACK_TICKS := 8
const DELTA := 1.0 / 60.0


func run() -> void:
	# Many short rounds, so that most fit between two interruptions by other processes.
	rounds = 200
	_add_floor()
	for mover_class: String in ["DoubleJumpCharacter", "VariableJumpBody", "ArcJumpMover"]:
		if begin(mover_class):
			await _time_mover(_make_mover(mover_class))
	if begin("VariableJumpBody with a scripted ability"):
		var mover := _make_mover("VariableJumpBody")
		mover.add_child(Glide.new(), true)
		await _time_mover(mover)
	if begin("GuardVision"):
		await _time_guard()


func _time_mover(mover: Node3D) -> void:
	add_child(mover)
	await get_tree().physics_frame
	_step(mover)
	await _time_node(mover)


## The guard is part of the way to spotting one target.
func _time_guard() -> void:
	var guard := GuardVision.new()
	guard.auto_step = false
	guard.time_to_spot_player = 1000.0
	guard.position.y = 1.0
	var target := Node3D.new()
	target.name = "Target"
	target.position = Vector3.FORWARD * 3.0
	target.add_to_group(&"player")
	guard.add_child(target)
	add_child(guard)
	await get_tree().physics_frame
	_step(guard)
	await _time_node(guard)


func _time_node(node: Node3D) -> void:
	var capture := Callable(node, &"capture_snapshot")
	var snapshot: PackedByteArray = capture.call()
	var restore := Callable(node, &"restore_snapshot").bind(snapshot)
	var roll_back := func() -> void:
		restore.call()
		_step(node)
	var contenders := {
		"control": func() -> void: pass,
		"capture": capture,
		"restore": restore,
		"8 steps": _step.bind(node),
		"rollback": roll_back,
	}
	var costs := await time_calls(contenders, 5)
	report("snapshot", snapshot.size(), "bytes")
	report("rollback / 8 steps", net(costs, "rollback") / net(costs, "8 steps"), "times")
	node.free()


func _step(node: Node3D) -> void:
	for _tick in ROLLBACK_TICKS:
		node.call(&"step", DELTA)


## It walks on flat ground.
func _make_mover(mover_class: String) -> Node3D:
	var mover: Node3D = ClassDB.instantiate(mover_class)
	mover.set(&"auto_step", false)
	mover.set(&"use_input_actions", false)
	mover.set(&"move_input", Vector2.RIGHT)
	mover.position.y = 0.5
	if mover is CharacterBody3D:
		var capsule := CapsuleShape3D.new()
		capsule.radius = 0.4
		capsule.height = 1.8
		_add_collider(mover, capsule)
		mover.position.y = 0.9
	return mover


func _add_floor() -> void:
	var box := BoxShape3D.new()
	box.size = Vector3(160.0, 1.0, 20.0)
	var ground := StaticBody3D.new()
	ground.name = "Floor"
	ground.position.y = -0.5
	_add_collider(ground, box)
	add_child(ground)


func _add_collider(body: Node3D, shape: Shape3D) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
