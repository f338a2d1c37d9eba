extends SceneTree
## Steps a mover whose ability has a script error on its fourth step, after it has set a drift.


class Faulty:
	extends LightfootAbility

	var steps := 0

	func _step(motion: LightfootMotion) -> void:
		steps += 1
		motion.drift = Vector3.RIGHT * 6.0
		if steps == 4:
			var mover: Variant = motion.mover
			mover.no_such_method()


func _initialize() -> void:
	var mover := ArcJumpMover.new()
	var ability := Faulty.new()
	mover.auto_step = false
	mover.add_child(ability)
	root.add_child(mover)
	await physics_frame
	for _each in 10:
		mover.step(1.0 / 60.0)
	print("drifted %.2f m in %d steps" % [mover.position.x, ability.steps])
	quit()
