@tool
extends "res://tests/editor/inside/driver.gd"
## Previews nodes with numbers at the ends of their ranges, and at tiny scales.


func drive() -> void:
	await open_blank_scene()
	for case: Array in [
		["DoubleJumpCharacter", {"jump_speed": 0.0, "walk_speed": 0.0}],
		["DoubleJumpCharacter", {"jump_gravity": 0.000001, "jump_speed": 100000.0}],
		["DoubleJumpCharacter", {"air_jumps": 255, "timed_window": false}],
		["VariableJumpBody", {"max_fall_speed": 0.0, "rotation": Vector3(PI / 2.0, 0, 0)}],
		["VariableJumpBody", {"up_direction": Vector3.FORWARD, "axis_lock_linear_x": true}],
		["ArcJumpMover", {"jump_height": 1000.0, "jump_duration": 0.05}],
		["ArcJumpMover", {"scale": Vector3.ONE * 0.002}],
		["LightfootZone", {"launch_velocity": Vector3.ONE * 100000.0}],
		["LightfootZone", {"launch_velocity": Vector3.UP * 0.001}],
		["GuardVision", {"view_distance": 0.0, "view_angle": 0.0}],
		["GuardVision", {"view_distance": 100000.0, "view_angle": 360.0, "vertical_angle": 180.0}],
		["GuardVision", {"scale": Vector3(0.002, -0.002, 0.002)}],
	]:
		var node := add(case[0], case[1])
		if node.has_method("launch"):
			var is_body := node is CharacterBody3D
			add("LightfootDash", {"distance": 100000.0, "duration": 1000.0 * int(is_body)}, node)
			add("LightfootLedgeGrab", {"grab_height": 10.0 * int(is_body)}, node)
		await select(node)
		await until(func(): return not captions().is_empty(), "%s is previewed" % [case])
		part("Button", "*", part("Control", "LightfootFloorBar")).button_pressed = true
		await rest(0.3)
		node.free()
		await until(func(): return captions().is_empty(), "the preview goes with its node")
