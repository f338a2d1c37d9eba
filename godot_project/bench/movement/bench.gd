extends "res://bench/suite.gd"
## Walking and jumping characters, beside a typed GDScript controller.

const BuiltIns := preload("built_ins.gd")
const Crowd := preload("crowd.gd")
const Levels := preload("levels.gd")
const PlainController := preload("plain_controller.gd")
const Roamers := preload("roamers.gd")
const ScriptedAbility := preload("scripted_ability.gd")


func run() -> void:
	if begin("200 characters"):
		await _on_flat_ground_and_stairs()
	if begin("a level of boxes"):
		await _on_level(Levels.of_boxes())
	if begin("a level of meshes"):
		await _on_level(Levels.of_meshes())
	if begin("a scripted ability"):
		await ScriptedAbility.run(self, Crowd.with_capsule.bind(_variable_jumper))
	if begin("hills of 1 m cells"):
		await _on_hills(1.0, 1.3)
	if begin("hills of 25 cm cells"):
		await _on_hills(0.25, 2.0)
	rounds = 48
	if begin("built-ins: idle abilities"):
		await BuiltIns.idle_abilities(self, Crowd.with_capsule.bind(_variable_jumper))
	if begin("built-ins: far zones"):
		await BuiltIns.far_zones(self, Crowd.with_capsule.bind(_variable_jumper))


func _on_flat_ground_and_stairs() -> void:
	# A margin of a tenth needs more rounds than usual to stand clear of the noise.
	rounds = 96
	var contenders := {
		"control": Crowd.new(func() -> Node3D: return null, false),
		"control, stairs": Crowd.new(func() -> Node3D: return null, true),
		"GDScript": Crowd.new(Crowd.with_capsule.bind(_plain), false),
		"DoubleJumpCharacter": Crowd.new(Crowd.with_capsule.bind(_double_jumper), false),
		"VariableJumpBody": Crowd.new(Crowd.with_capsule.bind(_variable_jumper), false),
		"VariableJumpBody, stairs": Crowd.new(Crowd.with_capsule.bind(_variable_jumper), true),
		"ArcJumpMover": Crowd.new(_box, false),
	}
	var costs := await time_ticks(contenders)
	var plain := net(costs, "GDScript")
	for body: String in ["DoubleJumpCharacter", "VariableJumpBody"]:
		at_most(body + " / GDScript", net(costs, body) / plain, 1.1)
	var on_stairs := costs["VariableJumpBody, stairs"] - costs["control, stairs"]
	at_most("stairs / flat", on_stairs / net(costs, "VariableJumpBody"), 3.0)
	at_most("ArcJumpMover / GDScript", net(costs, "ArcJumpMover") / plain, 1.0)


func _on_hills(cell: float, goal: float) -> void:
	rounds = 24
	var contenders := {
		"control": Crowd.new(func() -> Node3D: return null, false, cell),
		"GDScript": Crowd.new(Crowd.with_capsule.bind(_plain), false, cell),
		"VariableJumpBody": Crowd.new(Crowd.with_capsule.bind(_variable_jumper), false, cell),
	}
	var costs := await time_ticks(contenders)
	var ratio := net(costs, "VariableJumpBody") / net(costs, "GDScript")
	at_most("VariableJumpBody / GDScript", ratio, goal)


func _on_level(level: Node3D) -> void:
	rounds = 64
	add_child(level)
	var half := Levels.WIDTH / 2.0 - 1.0
	var area := AABB(Vector3(-half, Levels.TOP, -half), Vector3(half, 0.0, half) * 2.0)
	var body := Crowd.with_capsule.bind(_variable_jumper)
	var contenders := {
		"control": Roamers.new(func() -> Node3D: return null, area),
		"GDScript": Roamers.new(Crowd.with_capsule.bind(_plain), area),
		"VariableJumpBody": Roamers.new(body, area),
		"five abilities": Roamers.new(BuiltIns.with_built_ins.bind(body), area),
	}
	var costs := await time_ticks(contenders)
	level.free()
	var plain := net(costs, "GDScript")
	at_most("VariableJumpBody / GDScript", net(costs, "VariableJumpBody") / plain, 1.3)
	at_most("five abilities / GDScript", net(costs, "five abilities") / plain, 1.8)


func _plain() -> Node3D:
	return PlainController.new()


## With the same walk and jump as the others, so that all spend the same time in the air.
func _double_jumper() -> Node3D:
	var body := DoubleJumpCharacter.new()
	body.use_input_actions = false
	body.walk_speed = PlainController.SPEED
	body.jump_speed = PlainController.JUMP_SPEED
	body.jump_gravity = PlainController.GRAVITY
	return body


func _variable_jumper() -> Node3D:
	var body := VariableJumpBody.new()
	body.use_input_actions = false
	return body


func _box() -> Node3D:
	var box := ArcJumpMover.new()
	box.use_input_actions = false
	box.jump_duration = 2.0 * PlainController.JUMP_SPEED / PlainController.GRAVITY
	box.position.y = 0.5
	return box
