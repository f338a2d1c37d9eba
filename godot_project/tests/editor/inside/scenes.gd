@tool
extends "res://tests/editor/inside/driver.gd"
## Opens every scene, selects each of Lightfoot's nodes in it, and saves it. Names those that change.


func drive() -> void:
	for path in _scenes("res://"):
		var before := FileAccess.get_file_as_string(path)
		await open(path)
		var looks := _looks()
		for node in level.find_children("*") + [level]:
			if ClassDB.class_get_api_type(node.get_class()) == ClassDB.API_EXTENSION:
				EditorInterface.get_selection().add_node(node)
		await rest(0.4)
		check(_looks() == looks, "a node of %s moved or changed colour" % path)
		await save()
		print("@saved ", path)
		if FileAccess.get_file_as_string(path) != before:
			print("@changed ", path)
		EditorInterface.close_scene()


func _scenes(folder: String) -> Array[String]:
	var found: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			found.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			found.append_array(_scenes(folder.path_join(child)))
	return found


func _looks() -> Array:
	var nodes := level.find_children("*", "Node3D") + [level]
	return nodes.map(func(node): return [node.get("transform"), node.get("light_color")])
