extends SceneTree
## Loads and saves a level whose script fails half-way, and prints what comes of it.


class Chest:
	extends Node

	var gold := 0
	var lid: Variant = {}

	func _init():
		add_to_group("lightfoot_saved")

	func capture_state() -> Dictionary:
		return {gold = gold, size = lid.size()}

	func restore_state(state):
		gold = state.gold
		if lid:
			lid.no_such_method()


func _initialize():
	await physics_frame
	var chests := [Chest.new(), Chest.new()]
	for chest in chests:
		root.add_child(chest)
	var bytes := Lightfoot.capture_level(root)
	for chest in chests:
		chest.gold = 1
	chests[1].lid = {is_stuck = true}
	print("restore: ", Lightfoot.restore_level(root, bytes), " ", [chests[0].gold, chests[1].gold])
	chests[1].lid = null
	print("capture: ", Lightfoot.capture_level(root).size())
	quit()
