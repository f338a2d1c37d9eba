@tool
extends EditorPlugin
## The base of scripts that work the editor as a user does. Override `drive()`.

const SCENE := "res://edited.tscn"
## How long the editor may take to show something, in seconds.
const PATIENCE := 60.0
## The editor's own 145 frames a second would keep half a core busy while a test waits.
const FRAME_USEC := 20_000

var level: Node:
	get:
		return EditorInterface.get_edited_scene_root()


func _ready() -> void:
	get_window().size = Vector2i(1600, 1000)
	OS.low_processor_usage_mode_sleep_usec = FRAME_USEC
	var files := EditorInterface.get_resource_filesystem()
	await rest()
	await until(func(): return not files.is_scanning(), "the scan ends")
	await rest()
	await call("drive")
	await rest()
	print("@finished")
	get_tree().quit()


func check(condition: bool, message: String) -> bool:
	if not condition:
		printerr("ERROR: ", message)
	return condition


## Waits for what the editor shows in its own time. A failure ends the run.
func until(condition: Callable, message: String) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE * 1000.0
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	if not condition.call():
		get_tree().quit(1)
	return check(condition.call(), "never true: " + message)


## Leaves time for a few of the plugin's rounds.
func rest(seconds := 0.7) -> void:
	for _each in 7:
		await get_tree().create_timer(seconds / 7.0).timeout


func open(path: String) -> void:
	EditorInterface.open_scene_from_path(path)
	await until(func(): return level and level.scene_file_path == path, path + " opens")
	EditorInterface.set_main_screen_editor("3D")


func open_blank_scene() -> void:
	var blank := Node3D.new()
	blank.name = "Level"
	var packed := PackedScene.new()
	packed.pack(blank)
	blank.free()
	ResourceSaver.save(packed, SCENE)
	await open(SCENE)


func save() -> void:
	EditorInterface.save_scene_as(level.scene_file_path, false)
	await get_tree().process_frame


func add(type: String, properties := {}, parent: Node = level) -> Node:
	var node: Node = ClassDB.instantiate(type)
	for property: String in properties:
		node.set(property, properties[property])
	parent.add_child(node, true)
	node.owner = level
	return node


## A body gets a capsule 1.8 m tall, with its feet at its origin.
func add_mover(type: String, properties := {}) -> Node3D:
	var mover := add(type, properties)
	if mover is CharacterBody3D:
		var capsule := CapsuleShape3D.new()
		capsule.radius = 0.4
		capsule.height = 1.8
		add("CollisionShape3D", {"shape": capsule, "position": Vector3.UP * 0.9}, mover)
	return mover


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await rest()


## Sets a property as the inspector does, with an entry in the history.
func edit(node: Node, property: String, value: Variant) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Set " + property)
	history.add_do_property(node, property, value)
	history.add_undo_property(node, property, node.get(property))
	history.commit_action()


## Picks Undo or Redo from the Scene menu.
func pick(item: String) -> void:
	var menu: PopupMenu = part("PopupMenu", "Scene")
	menu.about_to_popup.emit()
	for index in menu.item_count:
		if menu.get_item_text(index) == item:
			menu.id_pressed.emit(menu.get_item_id(index))
	await get_tree().process_frame


## Drags the pointer between two places in the world. A right click cancels before the release.
func drag(from: Vector3, to: Vector3, is_cancelled := false) -> void:
	var viewport := EditorInterface.get_editor_viewport_3d()
	var camera := viewport.get_camera_3d()
	var events: Array[InputEventMouse] = [_click(MOUSE_BUTTON_LEFT, true)]
	events.append(InputEventMouseMotion.new())
	events.back().button_mask = MOUSE_BUTTON_MASK_LEFT
	if is_cancelled:
		events.append_array([_click(MOUSE_BUTTON_RIGHT, true), _click(MOUSE_BUTTON_RIGHT, false)])
	events.append(_click(MOUSE_BUTTON_LEFT, false))
	for event in events:
		event.position = camera.unproject_position(from if event == events[0] else to)
		for control in viewport.get_parent().get_parent().get_children():
			if control.get_class() == "Control":
				control.gui_input.emit(event)
		await get_tree().process_frame
	await rest(0.1)


## A part of the editor's own tree.
func part(type: String, pattern := "*", under: Node = get_window()) -> Node:
	return under.find_children(pattern, type, true, false).front()


## The texts that the selection's preview shows.
func captions() -> Array:
	var labels := part("MeshInstance3D", "LightfootDetails").get_children()
	return labels.filter(func(label): return label.visible).map(func(label): return label.text)


## The node's row in the Scene dock.
func row_of(node: Node) -> TreeItem:
	for tree: Tree in part("SceneTreeDock").find_children("*", "Tree", true, false):
		var row := tree.get_root() if tree.is_visible_in_tree() else null
		while row:
			if row.get_metadata(0) == node.get_path():
				return row
			row = row.get_next_in_tree()
	return null


func _click(button: MouseButton, is_pressed: bool) -> InputEventMouseButton:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = is_pressed
	return event
