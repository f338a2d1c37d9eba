extends "res://tests/movement/mover_case.gd"
## Gives movers all five built-ins, so that every test also shows that they leave each other alone.

const BUILT_INS := ["Dash", "WallJump", "LedgeGrab", "Climb", "Swim"]


func add_athlete(kind := "VariableJumpBody", at := Vector3.ZERO, settings := {}) -> Node3D:
	var mover := add_mover(kind, at, settings.merged({"auto_step": false}))
	add_built_ins(mover)
	drive(mover, 1)
	return mover


func add_built_ins(mover: Node3D) -> void:
	for ability_name in BUILT_INS:
		var ability: Node = ClassDB.instantiate("Lightfoot" + ability_name)
		ability.name = ability_name
		mover.add_child(ability)


func add_zone(from: Vector3, to: Vector3, settings := {}, parent: Node = self) -> LightfootZone:
	var zone := LightfootZone.new()
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = (to - from).abs()
	zone.add_child(collider)
	zone.position = (from + to) / 2.0
	for property in settings:
		zone.set(property, settings[property])
	parent.add_child(zone, true)
	return zone


func dash(mover: Node3D) -> void:
	mover.get_node("Dash").pressed = true
	mover.get_node("Dash").pressed = false


func is_active(mover: Node3D, ability_name: String) -> bool:
	return mover.get_node(ability_name).active


## Returns the number of steps that it took.
func drive_until(mover: Node3D, done: Callable, delta := TICK) -> int:
	for count in roundi(15.0 / delta):
		mover.step(delta)
		if done.call():
			return count + 1
	check(false, about(mover, "never got there, and is at %s" % feet(mover)))
	return 0


func tallness(mover: Node3D) -> float:
	return 1.8 if mover is CharacterBody3D else mover.box_size.y
