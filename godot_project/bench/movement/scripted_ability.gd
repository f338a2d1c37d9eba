extends RefCounted
## What an ability adds to each of 200 characters: one with no script, and the manual's glide.

const Suite := preload("res://bench/suite.gd")
const Crowd := preload("crowd.gd")
const Glide := preload("res://examples/glide.gd")


## `make` returns a character that has no ability.
static func run(suite: Suite, make: Callable) -> void:
	suite.rounds = 48
	var contenders := {
		"control": Crowd.new(func() -> Node3D: return null, false),
		"no ability": Crowd.new(make, false),
		"a button": Crowd.new(_with.bind(make, null), false),
		"a glide": Crowd.new(_with.bind(make, Glide), false),
	}
	var costs := await suite.time_ticks(contenders)
	for ability: String in ["a button", "a glide"]:
		var added := costs[ability] - costs["no ability"]
		suite.report(ability + ", for one character", added / Crowd.COUNT, "µs/tick")
		var ratio := suite.net(costs, ability) / suite.net(costs, "no ability")
		suite.report(ability + " / no ability", ratio, "times")


static func _with(make: Callable, script: Script) -> Node3D:
	var character: Node3D = make.call()
	var ability := LightfootAbility.new()
	ability.set_script(script)
	character.add_child(ability)
	return character
