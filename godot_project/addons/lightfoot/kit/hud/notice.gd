extends Label
## Says for a moment that the level's LightfootSaves has saved or loaded, or has failed to.

## Seconds.
const FADE_TIME := 1.5


func _ready() -> void:
	add_to_group(&"lightfoot_notices")
	for saves: LightfootSaves in get_tree().get_nodes_in_group(&"lightfoot_saves"):
		_listen_to(saves)
	get_tree().node_added.connect(_listen_to)


func say(words: String) -> void:
	text = words
	create_tween().tween_property(self, ^"modulate:a", 0.0, FADE_TIME).from(2.0)


func _listen_to(node: Node) -> void:
	var saves := node as LightfootSaves
	if saves and not saves.saved.is_connected(say):
		saves.saved.connect(say.bind("Saved"))
		saves.loaded.connect(say.bind("Loaded"))
