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

var _bytes := PackedByteArray()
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
	_saves.loaded.connect(_on_loaded)


## Puts the level back to when this was lit. If that fails, it is a checkpoint no longer.
func go_back() -> void:
	if _bytes.is_empty() or _saves.restore(_bytes) != OK:
		remove_from_group(LATEST)


func capture_state() -> Dictionary:
	return {is_lit = is_lit, is_latest = is_in_group(LATEST)}


func restore_state(state: Dictionary) -> void:
	is_lit = state.is_lit
	if state.is_latest:
		add_to_group(LATEST)
	else:
		remove_from_group(LATEST)


## The outermost scene that it is a part of.
func _find_level() -> Node:
	var level := get_parent()
	while level.owner:
		level = level.owner
	return level


func _light() -> void:
	get_tree().call_group(LATEST, &"remove_from_group", LATEST)
	add_to_group(LATEST)
	is_lit = true
	_bytes = _saves.capture()
	_speaker.say(sound)
	reached.emit()


# A save in the middle of a chase could end in the same catch for ever.
func _on_used(by: Node3D) -> void:
	if not is_lit and not by.get(&"is_caught") and Lightfoot.get_watchers(by).is_empty():
		# By the end of the tick, the guards have had their turn too.
		_light.call_deferred()


# A game that was loaded from a file has lit this in an earlier run.
func _on_loaded() -> void:
	if is_in_group(LATEST) and _bytes.is_empty():
		_bytes = _saves.capture()
