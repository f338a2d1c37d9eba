extends "res://bench/stealth/guard_suite.gd"
## What acoustics, cover, evidence and cones cost.

const ScriptCone := preload("res://bench/stealth_nodes/script_cone.gd")


func run() -> void:
	if begin("acoustics"):
		await _measure_acoustics()
	if begin("cover and evidence"):
		await _measure_idle_nodes()
	if begin("cone"):
		await _measure_cone()


## The sweep over the guards out of earshot is no part of the noise's cost, so it is taken off.
func _measure_acoustics() -> void:
	# It stays in the tree, since a map takes a moment to build.
	var plan := Yard.new(30.0, 16, 0)
	var navigation := plan.navigation()
	plan.free()
	add_child(navigation)
	var scenes := {}
	for count: int in [10, 1000]:
		for is_noisy: bool in [false, true]:
			var yard := Yard.new(30.0, 16, 0)
			yard.add_child(yard.crowd(10, false, _listener))
			var others := yard.crowd(count - 10, false, _listener)
			others.position = FAR_AWAY
			yard.add_child(others)
			yard.add_child(LightfootAcoustics.new())
			if is_noisy:
				yard.add_child(Worker.new(Lightfoot.make_noise.bind(Vector3.UP, 30.0, yard)))
			scenes["%d, %s" % [count, "noise" if is_noisy else "quiet"]] = yard
	var cost := await time_own_work(scenes)
	navigation.free()
	var among_many := cost["1000, noise"] - cost["1000, quiet"]
	at_most("1,000 guards / 10", among_many / (cost["10, noise"] - cost["10, quiet"]), 1.5)


## Plain areas show how much of the difference is the server's own step, which empties the caches.
func _measure_idle_nodes() -> void:
	var scenes := {
		"without": _yard("large still", 1000, _ours),
		"plain areas": _furnished(func(_index: int) -> Area3D: return Area3D.new()),
		"with": _furnished(_cover_with_evidence),
	}
	var cost := await time_own_work(scenes)
	at_most("with / without", cost["with"] / cost["without"], 1.3)
	report("with / plain areas", cost["with"] / cost["plain areas"], "times")


func _furnished(make: Callable) -> Node:
	var yard := _yard("large still", 1000, _ours)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for index in 1000:
		var area: Area3D = make.call(index)
		area.position = FAR_AWAY + Vector3(random.randf(), 0.0, random.randf()) * 200.0
		var collider := CollisionShape3D.new()
		collider.shape = BoxShape3D.new()
		area.add_child(collider)
		yard.add_child(area)
	return yard


func _cover_with_evidence(index: int) -> Area3D:
	var cover := LightfootCover.new()
	cover.crouch_only = index % 3 == 1
	cover.blocks_sight = index % 3 == 2
	cover.add_child(LightfootEvidence.new())
	return cover


func _measure_cone() -> void:
	var scenes := {}
	for contender: String in ["script", "ours"]:
		var yard := Yard.new(30.0, 16, 0)
		yard.add_child(yard.crowd(10, true, _scripted if contender == "script" else _shown))
		var camera := Camera3D.new()
		camera.position.y = 60.0
		camera.rotation.x = -PI / 2.0
		yard.add_child(camera)
		scenes[contender] = yard
	var cost := await time_own_work(scenes)
	at_least("script / ours, for 10 cones", cost["script"] / cost["ours"], 5.0)


func _shown() -> GuardVision:
	var guard := _listener()
	guard.add_child(LightfootCone.new())
	return guard


func _scripted() -> Node3D:
	return ScriptCone.new()
