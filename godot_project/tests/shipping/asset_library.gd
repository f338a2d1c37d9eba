@tool
extends EditorPlugin
## Opens a zip in the Asset Library's installer, and prints where each file would go.


func _ready() -> void:
	var library := _part(get_window(), "EditorAssetLibrary")
	var dialog: EditorFileDialog = library.find_children("*", "EditorFileDialog", false, false)[0]
	dialog.file_selected.emit(OS.get_cmdline_user_args()[0])
	var installer := _part(library, "EditorAssetInstaller")
	# A download has "Ignore asset root" ticked wherever it can be.
	var ignore_root: CheckBox = _part(installer, "CheckBox")
	ignore_root.button_pressed = not ignore_root.disabled
	var destination: Tree = installer.find_children("*", "Tree", true, false)[1]
	_print_files(destination.get_root(), "res://")
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	get_tree().quit()


func _part(under: Node, type: String) -> Node:
	return under.find_children("*", type, true, false).front()


func _print_files(folder: TreeItem, path: String) -> void:
	for item in folder.get_children():
		print("installs ", path.path_join(item.get_text(0)))
		_print_files(item, path.path_join(item.get_text(0)))
