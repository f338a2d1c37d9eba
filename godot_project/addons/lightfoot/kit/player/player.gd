extends DoubleJumpCharacter
## The kit's thief. Lightfoot moves it; this script gives it controls and an end to the game.

## A guard has caught it.
signal caught(guard: Node3D)

const InputActions := preload("input_actions.gd")
const FollowCamera := preload("follow_camera.gd")
## Each of these properties gets this action, unless you have named one in the inspector.
const ACTIONS: Dictionary[StringName, StringName] = {
	&"action_left": &"move_left",
	&"action_right": &"move_right",
	&"action_forward": &"move_forward",
	&"action_back": &"move_back",
	&"action_jump": &"jump",
	&"action_crouch": &"crouch",
	&"action_sprint": &"sprint",
}

## After it is caught or has fallen off the level, goes back to the last checkpoint. With none, it
## reloads the current scene.
@export var restarts_level := true
## The time from being caught to that restart.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var restart_delay := 2.0
## Below this height it has fallen off the level.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var lowest_height := -50.0

## While this is true, the controls are off. Clear it to let the player go.
var is_caught := false:
	set(value):
		if value != is_caught:
			is_caught = value
			use_input_actions = not value
			_caught_time = 0.0

var _caught_time := 0.0

@onready var camera: FollowCamera = get_node_or_null(^"FollowCamera")


func _ready() -> void:
	InputActions.add_missing()
	for property in ACTIONS:
		if get(property) == &"":
			set(property, ACTIONS[property])


func _physics_process(delta: float) -> void:
	if is_caught:
		_caught_time += delta
	var is_over := _caught_time > restart_delay or global_position.y < lowest_height
	if not is_over or not restarts_level:
		return
	var checkpoint := preload("../props/checkpoint.gd").latest_for(self)
	# A level may also run beside the current scene, as it does for a search in an exported game.
	var scene := get_tree().current_scene
	if checkpoint:
		checkpoint.call_deferred(&"go_back")
	elif scene and scene.is_ancestor_of(self):
		get_tree().reload_current_scene.call_deferred()


## The kit's guards call this on whoever they catch. One who has reached an exit is safe.
func get_caught(guard: Node3D) -> void:
	if not is_caught and not is_in_group(&"lightfoot_escaped"):
		is_caught = true
		caught.emit(guard)


## For [code]Lightfoot.capture_level[/code], which saves the movement by itself.
func capture_state() -> Dictionary:
	return {is_caught = is_caught, caught_time = _caught_time}


func restore_state(state: Dictionary) -> void:
	is_caught = state.is_caught
	_caught_time = state.caught_time
	# The body is put back after this.
	reset_physics_interpolation.call_deferred()
