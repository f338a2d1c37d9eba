extends SceneTree
## Loads the quick save that another process made, and prints each tick from there on.

const Scene := preload("res://tests/stealth/senses/chase_scene.gd")


func _initialize() -> void:
	var saved: Array = FileAccess.open("user://chase.save", FileAccess.READ).get_var()
	var scene := Scene.new()
	root.add_child(scene)
	await physics_frame
	await physics_frame
	Lightfoot.restore_level(scene, saved[1])
	for at_tick in range(saved[0] + 1, Scene.LENGTH):
		scene.arrange(at_tick)
		await physics_frame
		print("tick ", scene.report(at_tick))
	quit()
