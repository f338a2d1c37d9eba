extends "res://tests/route/event_case.gd"
## Doors that open from both sides are taken to stand open. Any other may still make a trap.

const ONE_PHYSICS_ENGINE := true
const DOOR := preload("res://addons/lightfoot/kit/props/door.tscn")


func before_each():
	super()
	put(LightfootInteractor.new(), "Use", Vector3.ZERO, {}, player)


## A wall across the lane, with the kit's door in it.
func wall_with_door(x: float, height := 0.0, settings := {}) -> Node:
	var foot := Vector3(x, height, 0)
	for side in [-1, 1]:
		block(foot + Vector3(-0.1, -3, side * 0.6), foot + Vector3(0.1, 9, side * 6))
	block(foot + Vector3(-0.1, 2.2, -0.6), foot + Vector3(0.1, 9, 0.6))
	return put(DOOR.instantiate(), "Door", foot, settings.merged({rotation = Vector3.UP * PI / 2}))


func test_eight_doors_are_not_searched_in_each_of_their_256_sets():
	lane(-18, 18)
	exit_at(17.5)
	for index in 8:
		wall_with_door(4.0 * index - 14.0)
	await check_claim(0, "Traps: none", {traps = true})


func test_a_drop_behind_a_locked_door_is_a_trap_without_its_key():
	lane(-6, 1)
	lane(1, 9, -3.0)
	exit_at(8.5, -3.0)
	wall_with_door(-2.0)
	wall_with_door(6.0, -3.0, {key = &"key"})
	var key := {by_touch = true, gives = &"key", once = true}
	block(Vector3(-5, 0, 0.5), Vector3(-4.7, 1, 0.8), "Key", LightfootInteractable.new(), key)
	await check_claim(1, "Trap:", {traps = true})
	check_near(report.traps[0], Vector3(3.5, -3, 0), 2.5)
