extends SceneTree
## Restores what another process saved, and prints each tick from there on.

const Scene := preload("res://tests/stealth/snapshot_scene.gd")


func _initialize() -> void:
	var saved: Array = FileAccess.open("user://guards.save", FileAccess.READ).get_var()
	var scene := Scene.new()
	root.add_child(scene)
	await physics_frame
	scene.restore(saved[1])
	for at_tick in range(saved[0] + 1, Scene.LENGTH):
		scene.arrange(at_tick)
		await physics_frame
		print("tick ", scene.report(at_tick))
	quit()
