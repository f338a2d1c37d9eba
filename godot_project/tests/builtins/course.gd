extends "res://tests/builtins/builtin_case.gd"
## A course along -Z that takes every built-in, a spring and a scripted ability, and its pilot.

const GLIDE := """extends LightfootAbility
var fuel := 0.2
func _step(motion):
	if pressed and fuel > 0.0:
		start()
		fuel -= motion.delta
		motion.max_fall_speed = 1.0
	else:
		stop()
"""

var athlete: Node3D
var signals := {}


## `turn` tips the whole course over, and the athlete's way up with it.
func build_course(turn := Basis.IDENTITY) -> void:
	basis = turn
	add_span(Vector3(-5, -1, -9), Vector3(5, 0, 5))
	add_span(Vector3(-5, 0, -12), Vector3(5, 3, -6))
	add_span(Vector3(-5, 3, -15), Vector3(5, 7, -10))
	add_zone(Vector3(-1, 3, -10), Vector3(1, 7, -9.8), {"climbable": true})
	add_zone(Vector3(-1, 7, -14), Vector3(1, 7.05, -13), {"launch_velocity": Vector3.UP * 8.0})
	add_zone(Vector3(-9, -9, -60), Vector3(9, 4, -15), {"water": true})
	add_span(Vector3(-5, 5.5, -21), Vector3(5, 20, -20))
	await ticks(2)
	var camera := Node3D.new()
	add_child(camera)
	var settings := {"up_direction": turn.y, "input_space": camera}
	athlete = add_athlete("VariableJumpBody", Vector3.ZERO, settings)
	var script := GDScript.new()
	script.source_code = GLIDE
	script.reload()
	var glide: Node = script.new()
	glide.name = "Glide"
	athlete.add_child(glide)
	for ability_name in BUILT_INS + ["Glide"]:
		signals[ability_name] = watch(athlete.get_node(ability_name))


## The input for a step depends only on its number and on where the athlete is.
func pilot(step: int) -> void:
	var at := athlete.position
	athlete.move_input = Vector2.UP
	athlete.get_node("Dash").pressed = step == 5
	athlete.get_node("Glide").pressed = at.z < -18.0
	var hangs := is_active(athlete, "LedgeGrab") and step % 20 < 10
	var slides := is_active(athlete, "WallJump") and at.z < -15.0
	athlete.jump_input = (step > 20 and step < 50) or hangs or slides


func check_that_all_were_used() -> void:
	for ability_name in signals:
		check(
			signals[ability_name].count("started") > 0, "%s, %s" % [ability_name, athlete.position]
		)
	check(signals["WallJump"].count("wall_jumped") > 0)
	check_eq(signals["LedgeGrab"].count("climbed") > 0, true)
