extends SceneTree
## Quits in the middle of a chase, with scripts connected to the singleton in every way.


class Tidy:
	extends Node3D

	var handler := func(_guard, _player): pass

	func _enter_tree() -> void:
		Lightfoot.player_lost.connect(handler)

	func _exit_tree() -> void:
		Lightfoot.player_lost.disconnect(handler)


func _initialize() -> void:
	var player := Tidy.new()
	player.add_to_group("player")
	player.position.z = -2.0
	root.add_child(player)
	root.add_child(GuardVision.new())
	for info in ClassDB.class_get_signal_list("Lightfoot", true):
		var handler := func(_first, _second): pass
		for _each in 2:
			Lightfoot.connect(info.name, handler, CONNECT_REFERENCE_COUNTED)
	Lightfoot.set_meta("callback", func(): pass)
	_wait_for_ever()
	await Lightfoot.player_spotted
	print("quitting in a chase")
	quit()


func _wait_for_ever() -> void:
	await Lightfoot.mover_crushed
