extends LightfootInteractable
## Saves the level in memory as the player passes. After a catch or a fall, the kit's player goes
## back to the checkpoint that was lit last.

## The player has lit it, and the level is saved.
signal reached

const Speaker := preload("../sounds/speaker.gd")
## Only the checkpoint that was lit last is in it.
const LATEST := &"lightfoot_checkpoint"

## The stand, without its flame.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
@export var sound: AudioStream

var is_lit := false:
	set(value):
		is_lit = value
		($Flame as Node3D).visible = value

# The level as it was. A save holds this too, so a loaded game goes back to the same moment.
var _bytes := PackedByteArray():
	set(value):
		_bytes = value
		if value.is_empty():
			remove_from_group(LATEST)
		else:
			add_to_group(LATEST)
var _saves: LightfootSaves

@onready var _speaker: Speaker = $Speaker


func _ready() -> void:
	for saves: LightfootSaves in get_tree().get_nodes_in_group(&"lightfoot_saves"):
		if saves.get_viewport() == get_viewport():
			_saves = saves
	if not _saves:
		_saves = LightfootSaves.new()
		_saves.level = _find_level()
		add_child(_saves)


## The checkpoint that was lit last in the level of [param node], or null.
static func latest_for(node: Node) -> Node:
	for checkpoint in node.get_tree().get_nodes_in_group(LATEST):
		if checkpoint.get_viewport() == node.get_viewport():
			return checkpoint
	return null


## Puts the level back to when this was lit. If that fails, it is a checkpoint no longer.
func go_back() -> void:
	var bytes := _bytes
	_bytes = bytes if _saves.restore(bytes) == OK else PackedByteArray()


func capture_state() -> Dictionary:
	return {is_lit = is_lit, bytes = _bytes}


func restore_state(state: Dictionary) -> void:
	is_lit = state.is_lit
	_bytes = state.bytes


## The outermost scene that it is a part of.
func _find_level() -> Node:
	var level := get_parent()
	while level.owner:
		level = level.owner
	return level


func _light() -> void:
	var earlier := latest_for(self)
	if earlier:
		earlier.set(&"_bytes", PackedByteArray())
	is_lit = true
	_bytes = _saves.capture()
	_speaker.say(sound)
	reached.emit()


# A save in the middle of a chase could end in the same catch for ever.
func _on_used(by: Node3D) -> void:
	if not is_lit and not by.get(&"is_caught") and Lightfoot.get_watchers(by).is_empty():
		# By the end of the tick, the guards have had their turn too.
		_light.call_deferred()
