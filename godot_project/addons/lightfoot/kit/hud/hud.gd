extends CanvasLayer
## Shows who is watching the player, how well lit the player is, what the player can use and has
## taken, and that the player is caught. On a touch screen it has the controls too.

const WatcherArrows := preload("watcher_arrows.gd")
const LightGem := preload("light_gem.gd")
const Prompt := preload("prompt.gd")
const Haul := preload("haul.gd")
const TouchControls := preload("../touch/touch_controls.gd")

## Whom it is about. With none, it is the first node in the group [code]player[/code].
@export var player: Node3D

@onready var arrows: WatcherArrows = get_node_or_null(^"WatcherArrows")
@onready var light_gem: LightGem = get_node_or_null(^"LightGem")
@onready var caught_label: Label = get_node_or_null(^"Caught")
@onready var _prompt: Prompt = get_node_or_null(^"Prompt")
@onready var _haul: Haul = get_node_or_null(^"Haul")
@onready var _touch_controls: TouchControls = get_node_or_null(^"TouchControls")


func _process(_delta: float) -> void:
	var subject := _find_player()
	if is_instance_valid(caught_label):
		caught_label.visible = subject != null and subject.get(&"is_caught") == true
	if is_instance_valid(light_gem):
		light_gem.visible = subject != null
	if is_instance_valid(arrows):
		arrows.visible = subject != null
		if subject and visible:
			arrows.show_watchers_of(subject)
	var hands: LightfootInteractor = null
	if subject:
		hands = subject.find_children("*", "LightfootInteractor", false, false).pop_front()
	if is_instance_valid(_touch_controls):
		_touch_controls.player = subject
	if is_instance_valid(_prompt):
		_prompt.names_key = not (is_instance_valid(_touch_controls) and _touch_controls.visible)
		_prompt.show_focus_of(hands)
	if is_instance_valid(_haul):
		_haul.show_haul_of(hands)


# Light is measured with rays, which threaded physics allows only here.
func _physics_process(_delta: float) -> void:
	var subject := _find_player()
	if subject and visible and is_instance_valid(light_gem):
		light_gem.show_light_on(subject)


func _find_player() -> Node3D:
	if is_instance_valid(player):
		return player if player.is_inside_tree() else null
	return get_tree().get_first_node_in_group(&"player") as Node3D
