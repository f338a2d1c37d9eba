extends "res://tests/abilities/scripts/script_case.gd"
## The base of the tests of interactables: a `mover` at the origin who faces -Z, and its `hand`.

var mover: Node3D
var hand: LightfootInteractor


func before_each():
	add_floor()
	add_user("VariableJumpBody")
	await ticks(2)


func add_user(kind: String, at := Vector3.ZERO) -> void:
	if is_instance_valid(mover):
		mover.free()
	mover = add_mover(kind, at)
	mover.name = "Mover"
	hand = LightfootInteractor.new()
	hand.name = "Use"
	mover.add_child(hand)


## A ball, which the physics server has from the next tick.
func add_thing(at: Vector3, settings := {}, radius := 0.2, parent: Node = self):
	var thing := LightfootInteractable.new()
	thing.add_child(CollisionShape3D.new())
	thing.get_child(0).shape = SphereShape3D.new()
	thing.get_child(0).shape.radius = radius
	thing.position = at
	for property in settings:
		thing.set(property, settings[property])
	parent.add_child(thing)
	return thing


func press() -> void:
	await ticks()
	tap_ability(hand)
	await ticks()
