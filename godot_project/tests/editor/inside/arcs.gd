@tool
extends "res://tests/editor/inside/driver.gd"
## Prints the lines and captions that the jump preview draws for each mover of the test.

const Movers := preload("res://tests/editor/previewed_movers.gd")


func drive() -> void:
	await open_blank_scene()
	for index in Movers.CASES.size():
		var mover := Movers.build(index)
		level.add_child(mover)
		mover.owner = level
		await select(mover)
		# Set only now, since the preview has to follow the inspector.
		Movers.tune(mover, index)
		await rest()
		var mesh: Mesh = part("MeshInstance3D", "LightfootDetails").mesh
		var arrays := mesh.surface_get_arrays(mesh.get_surface_count() - 1)
		var drawn := [arrays[Mesh.ARRAY_VERTEX], captions()]
		print("@drawn ", Marshalls.variant_to_base64(drawn))
	EditorInterface.get_selection().clear()
	await until(func(): return captions().is_empty(), "the preview goes with the selection")
