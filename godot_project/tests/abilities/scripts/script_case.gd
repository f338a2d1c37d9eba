extends "res://tests/movement/mover_case.gd"
## The base of the tests of abilities that have scripts.


static func compile(source: String) -> GDScript:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script


## An ability whose `_step` has these lines, and whose script also has these members.
func add_ability(mover: Node3D, title: String, lines := [], members := []) -> LightfootAbility:
	var ability := LightfootAbility.new()
	ability.name = title
	if lines or members:
		var step := "\n\t".join(["func _step(motion: LightfootMotion) -> void:", "pass"] + lines)
		ability.set_script(compile("\n".join(["extends LightfootAbility"] + members + [step])))
	mover.add_child(ability)
	return ability


func tap_ability(ability: Node) -> void:
	ability.pressed = true
	ability.pressed = false


func add_recorder(mover: Node3D) -> LightfootRecorder:
	var recorder := LightfootRecorder.new()
	recorder.tolerance = 0.0
	mover.add_child(recorder)
	return recorder
