extends Label
## Says for a moment that the level's LightfootSaves has saved or loaded.

## Seconds.
const FADE_TIME := 1.5


func _ready() -> void:
	for saves: LightfootSaves in get_tree().get_nodes_in_group(&"lightfoot_saves"):
		_listen_to(saves)
	get_tree().node_added.connect(_listen_to)


func _listen_to(node: Node) -> void:
	var saves := node as LightfootSaves
	if saves and not saves.saved.is_connected(_say):
		saves.saved.connect(_say.bind("Saved"))
		saves.loaded.connect(_say.bind("Loaded"))


func _say(words: String) -> void:
	text = words
	create_tween().tween_property(self, ^"modulate:a", 0.0, FADE_TIME).from(2.0)
