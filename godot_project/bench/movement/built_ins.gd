extends RefCounted
## What idle built-in abilities and far zones add to a crowd of movers.

const Crowd := preload("crowd.gd")
const Suite := preload("res://bench/suite.gd")

const BUILT_INS: Array[String] = ["Dash", "WallJump", "LedgeGrab", "Climb", "Swim"]


## `make` returns one plain mover.
static func idle_abilities(suite: Suite, make: Callable) -> void:
	var contenders := {
		"control": Crowd.new(_nobody, false),
		"plain": Crowd.new(make, false),
		"all five": Crowd.new(with_built_ins.bind(make), false),
	}
	var costs := await suite.time_ticks(contenders)
	suite.at_most("all five / plain", suite.net(costs, "all five") / suite.net(costs, "plain"), 1.3)


## The server's step costs more with each area of any kind, so only the movers' own work is timed.
static func far_zones(suite: Suite, make: Callable) -> void:
	var scenes := {"plain": Crowd.new(make, false)}
	for count: int in [10, 1000]:
		scenes["%d zones" % count] = _with_zones(Crowd.new(make, false), count)
	var costs := await suite.time_own_work(scenes)
	suite.at_most("10 zones / plain", costs["10 zones"] / costs["plain"], 1.1)
	suite.at_most("1000 zones / 10 zones", costs["1000 zones"] / costs["10 zones"], 1.1)


static func _nobody() -> Node3D:
	return null


static func with_built_ins(make: Callable) -> Node3D:
	var mover: Node3D = make.call()
	for ability in BUILT_INS:
		var node: Node = ClassDB.instantiate("Lightfoot" + ability)
		mover.add_child(node, true)
	return mover


## In rows beside the crowd, from 20 m away.
static func _with_zones(crowd: Node3D, count: int) -> Node3D:
	var shape := BoxShape3D.new()
	for index in count:
		var collider := CollisionShape3D.new()
		collider.shape = shape
		var zone := LightfootZone.new()
		zone.position = Vector3(30.0 + (index % 10) * 4.0, 0.5, index * 0.4 - 200.0)
		zone.add_child(collider)
		crowd.add_child(zone)
	return crowd
