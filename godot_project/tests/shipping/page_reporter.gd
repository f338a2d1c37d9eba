extends Node
## In a web export, tells the page's JavaScript how the game stands on each frame, as `game`.
##
## With no graphics card a frame takes seconds, so it draws only while the page sets `draws`.

var _state := {jumps = 0, saves = 0, loads = 0}
var _player: DoubleJumpCharacter


func _process(_delta: float) -> void:
	if not is_instance_valid(_player):
		_player = get_tree().get_first_node_in_group(&"player")
		_player.jumped.connect(_count.bind("jumps"))
		for saves: LightfootSaves in get_tree().get_nodes_in_group(&"lightfoot_saves"):
			saves.saved.connect(_count.bind("saves"))
			saves.loaded.connect(_count.bind("loads"))
	var place := _player.global_position
	_state.frame = Engine.get_process_frames()
	_state.place = [place.x, place.y, place.z]
	_state.is_still = _player.is_grounded() and _player.velocity.is_zero_approx()
	_state.is_crouching = _player.is_crouching()
	_state.yaw = _player.input_space.global_rotation_degrees.y
	_state.touch_controls = _find_touch_controls()
	JavaScriptBridge.eval("window.game = %s; null" % JSON.stringify(_state), true)
	RenderingServer.render_loop_enabled = JavaScriptBridge.eval("Boolean(window.draws)", true)


func _count(what: String) -> void:
	_state[what] += 1


## The middle of each one that is shown, in the page's pixels.
func _find_touch_controls() -> Dictionary:
	var middles := {}
	for part: Control in get_tree().root.find_child("TouchControls", true, false).get_children():
		if part.is_visible_in_tree():
			var middle := get_viewport().get_final_transform() * part.get_global_rect().get_center()
			middles[part.name] = [middle.x, middle.y]
	return middles
