@tool
extends "res://tests/editor/inside/driver.gd"
## Makes each mistake, reads its warning in the Scene dock, and sees the warning go with the fix.

const Movers := preload("res://tests/editor/previewed_movers.gd")

## Each is a node, the text of its warning, and a callable that removes the cause.
var _mistakes := []


func drive() -> void:
	await open_blank_scene()
	_spoil_movers()
	_spoil_built_ins()
	_spoil_heist()
	_spoil_navigation()
	_spoil_bodies()
	_spoil_animation()
	_spoil_display()
	_spoil_guards()
	_spoil_surroundings()
	var sound := _add_sound_nodes()
	for mistake: Array in _mistakes:
		await until(func(): return mistake[1] in _warning(mistake[0]), "warns: " + mistake[1])
	for mistake: Array in _mistakes:
		mistake[2].call()
	for mistake: Array in _mistakes:
		await until(func(): return _warning(mistake[0]).is_empty(), "clears: " + mistake[1])
	for node: Node in sound:
		check(_warning(node).is_empty(), "%s warns: %s" % [node.name, _warning(node)])


func _spoil_built_ins() -> void:
	var dash := add("LightfootDash", {"action": "ui_cancel"}, add_mover("ArcJumpMover"))
	_spoil(dash, "action", "", "no button dashes")
	var spoilers := {"WallJump": "wall_mask", "LedgeGrab": "ledge_mask", "Climb": "climb_speed"}
	for ability: String in spoilers:
		var property: String = spoilers[ability]
		var node := add("Lightfoot" + ability, {}, add_mover("ArcJumpMover"))
		_spoil(node, property, 0, property.capitalize() + " is")
	var swim := add("LightfootSwim", {}, add_mover("ArcJumpMover"))
	_mistakes.append([swim, "cannot dive", swim.reparent.bind(add_mover("VariableJumpBody"))])
	var zone := add("LightfootZone")
	add("CollisionShape3D", {"shape": BoxShape3D.new()}, zone)
	_spoil(zone, "collision_layer", 0, "no mover can find")


func _spoil_navigation() -> void:
	var stray := add("LightfootNavigator")
	_mistakes.append([stray, "is not a mover", stray.reparent.bind(add_mover("ArcJumpMover"))])
	var mover := add_mover("VariableJumpBody")
	_spoil(add("LightfootNavigator", {}, mover), "without", ["Wings"], 'has "Wings"')
	_spoil(add("LightfootLinks", {"mover": mover}), "mover", level, "is no mover")


func _spoil_heist() -> void:
	var hand := add("LightfootInteractor", {"action": "ui_cancel"}, add_mover("ArcJumpMover"))
	_spoil(hand, "action", "", "no button uses anything")
	for mistake: Array in [
		["collision_layer", 0, "no interactor can find"],
		["hold_time", 1.0, "Hold Time does nothing"],
		["needs", "key", "needs the item that it gives"],
	]:
		var thing := add("LightfootInteractable", {"by_touch": true, "gives": "key"})
		add("CollisionShape3D", {"shape": BoxShape3D.new()}, thing)
		_spoil(thing, mistake[0], mistake[1], mistake[2])
	_spoil(add("LightfootSaves"), "folder", "res://saves", "cannot write to this Folder")


func _spoil_movers() -> void:
	var dash := add_mover("ArcJumpMover", {"action_jump": "dash"})
	var action := {"deadzone": 0.2, "events": []}
	_mistakes.append([dash, '"dash", which is not', ProjectSettings.set.bind("input/dash", action)])
	_spoil(add_mover("ArcJumpMover"), "ground_mask", 0, "Ground Mask is empty")
	_spoil(add_mover("ArcJumpMover"), "max_fall_speed", 10.0, "a fall at 16.0 m/s")
	_spoil(add_mover("DoubleJumpCharacter"), "window_start", 0.6, "Start is after Window End")
	_spoil(add_mover("DoubleJumpCharacter"), "window_end", 0.351, "no physics tick")
	_spoil(add_mover("VariableJumpBody"), "min_jump_height", 2.0, "only 1.63 m high")
	var quick := add_mover("VariableJumpBody", {"min_jump_height": 0.0})
	_spoil(quick, "jump_gravity", 700.0, "so quick")
	var glide := add("LightfootAbility", {}, add_mover("VariableJumpBody"))
	_spoil(glide, "action", "soar", 'Action is "soar", which is not')
	var stray := add("LightfootAbility")
	_mistakes.append([stray, "parent is not a mover", stray.reparent.bind(quick)])
	var spinner := add_mover("VariableJumpBody")
	_spoil(spinner, "input_space", add("Camera3D", {}, spinner), "would spin")


func _spoil_bodies() -> void:
	_spoil(add_mover("VariableJumpBody"), "collision_mask", 0, "Mask is empty")
	_spoil(add_mover("VariableJumpBody"), "motion_mode", 1, "Floating")
	_spoil(add_mover("VariableJumpBody"), "axis_lock_linear_y", true, "Linear Y")
	var ball := add_mover("VariableJumpBody", {"action_crouch": "ui_cancel"})
	_spoil(ball.get_child(0), "shape", SphereShape3D.new(), "cannot shrink", ball)
	var lying := add_mover("DoubleJumpCharacter", {"air_height_scale": 0.6})
	_spoil(lying.get_child(0), "rotation", Vector3(PI / 2.0, 0, 0), "cannot shrink", lying)
	var script := _script("\tif not self.move_and_slide():\n\t\tpass")
	_spoil(add_mover("VariableJumpBody"), "script", script, "calls move_and_slide")


func _spoil_animation() -> void:
	_spoil(_animated(), "state_jump", "Leap", 'no state "Leap"')
	_spoil(_animated(), "speed_parameter", "pace", 'no parameter "parameters/pace"')
	var bare := _animated()
	_spoil(
		bare.driven_animation_tree,
		"tree_root",
		AnimationNodeBlendTree.new(),
		"no state machine",
		bare
	)


func _spoil_display() -> void:
	for row in [
		["clips", {"walk": "Stroll"}, 'no clip or state "Stroll"'],
		["rise_parameter", "lift", 'no parameter "parameters/lift"'],
		["stride_speed", 2.0, "no TimeScale node"],
	]:
		var mover := add_mover("VariableJumpBody")
		mover.add_child(Movers.animation_tree(["Idle", "Jump"]))
		_spoil(add("LightfootAnimator", {}, mover), row[0], row[1], row[2])
	var driven := _animated()
	var rival := add("LightfootAnimator", {}, driven)
	_mistakes.append([rival, "the same tree", driven.set.bind("driven_animation_tree", null)])
	var idle := add("LightfootAnimator", {}, add_mover("ArcJumpMover"))
	_mistakes.append([idle, "no AnimationPlayer", idle.reparent.bind(driven)])
	var model := add("LightfootModel", {}, add_mover("ArcJumpMover"))
	_mistakes.append([model, "has no child", add.bind("MeshInstance3D", {}, model)])
	var stray := add("Node3D", {}, add("LightfootModel")).get_parent()
	_mistakes.append([stray, "parent is not a mover", stray.reparent.bind(driven)])
	var floaty := add_mover("ArcJumpMover", {"air_control": 0.5})
	var air := add("LightfootAirControl", {}, floaty)
	_mistakes.append([air, "own Air Control does nothing", air.set.bind("enabled", false)])


func _spoil_guards() -> void:
	_spoil(add("GuardVision"), "view_mask", 0, "sees through walls")
	_spoil(add("GuardVision"), "peripheral_angle", 60.0, "no effect")
	var askew := _lit()
	_spoil(askew.spot_light, "rotation", Vector3(0, PI / 2.0, 0), "points 90° away", askew)
	var short := _lit()
	_spoil(short.spot_light, "spot_range", 3.0, "ends at 3.00 m", short)
	var stray := add("LightfootTarget", {}, add("Node"))
	_mistakes.append([stray, "not a Node3D", stray.reparent.bind(add("Node3D"), false)])


func _spoil_surroundings() -> void:
	var in_the_dark := add("GuardVision", {"min_light_level": 0.2})
	var light_up := add("OmniLight3D").add_to_group.bind("stealth_light")
	_mistakes.append([in_the_dark, "no light is in the group", light_up])
	var box := {"shape": BoxShape3D.new()}
	_spoil(
		add("CollisionShape3D", box, add("LightfootCover")).get_parent(),
		"collision_layer",
		0,
		"no collision layer"
	)
	var cone := add("LightfootCone")
	_mistakes.append([cone, "not a GuardVision", cone.reparent.bind(add("GuardVision"), false)])
	var adrift := add("LightfootEvidence", {}, add("Node"))
	_mistakes.append([adrift, "world's origin", adrift.set.bind("position", Vector3.ONE)])
	_spoil(add("LightfootAcoustics"), "navigation_layers", 0, "round corners")


func _add_sound_nodes() -> Array:
	var talker := add_mover("VariableJumpBody")
	talker.set_script(
		_script(
			'\t# move_and_slide()\n\tprint("move_and_slide()")\n\tget_parent().move_and_slide()'
		)
	)
	var follower := _lit()
	follower.follow_light = true
	follower.spot_light.rotation.y = 2.0
	var scripted := add_mover("ArcJumpMover", {"action_left": "none", "use_input_actions": false})
	return [talker, follower, scripted, _lit(), _animated(), add_mover("DoubleJumpCharacter")]


func _spoil(node: Node, property: String, value: Variant, text: String, warned := node) -> void:
	_mistakes.append([warned, text, node.set.bind(property, node.get(property))])
	node.set(property, value)


func _script(body: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = "extends VariableJumpBody\nfunc _physics_process(_delta):\n" + body
	script.reload()
	return script


func _animated() -> Node:
	var character := add_mover("DoubleJumpCharacter")
	character.driven_animation_tree = Movers.animation_tree(["Idle", "Jump", "DoubleJump"])
	character.add_child(character.driven_animation_tree)
	return character


func _lit() -> Node:
	var guard := add("GuardVision")
	guard.spot_light = add("SpotLight3D", {}, guard)
	return guard


func _warning(node: Node) -> String:
	var row := row_of(node)
	for index in row.get_button_count(0) if row else 0:
		var text := row.get_button_tooltip_text(0, index)
		if text.begins_with("Node configuration warning"):
			return " ".join(text.replace("\n", " ").split(" ", false))
	return ""
