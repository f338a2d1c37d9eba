@tool
extends "res://tests/editor/inside/driver.gd"
## Opens every scene, selects Lightfoot's nodes in it, and saves it. Names those that change.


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


# Godot itself plays an active AnimationTree in the editor.
func _looks() -> Array:
	var nodes := level.find_children("*", "Node3D") + [level]
	for mixer: AnimationMixer in level.find_children("*", "AnimationMixer"):
		for clip: Animation in Array(mixer.get_animation_list()).map(mixer.get_animation):
			for track in clip.get_track_count():
				nodes.erase(mixer.get_node(mixer.root_node).get_node(clip.track_get_path(track)))
	return nodes.map(func(node): return [node.get("transform"), node.get("light_color")])
