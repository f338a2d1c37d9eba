class_name SampleHud
extends CanvasLayer
## The text on the screen: the goal, the clock, hints and the controls, and the kit's HUD.
##
## It and the screens use anchors, because a release export can log errors as it frees a Container.

const KEYS: Dictionary[String, String] = {
	move = "WASD",
	look = "Click, mouse",
	jump = "Space",
	crouch = "C",
	sprint = "Shift",
	throw = "F",
	use = "E",
	next_mover = "Tab",
	retry = "R",
	pause = "Esc",
}
const BUTTONS: Dictionary[String, String] = {
	move = "Left stick",
	look = "Right stick",
	jump = "A",
	crouch = "B",
	sprint = "LB",
	throw = "RB",
	use = "X",
	next_mover = "Y",
	retry = "Back",
	pause = "Start",
}
const TOUCHES: Dictionary[String, String] = {
	jump = "Jump",
	crouch = "Crouch",
	throw = "Throw",
	use = "Use",
	next_mover = "Thief",
}

var _game: SampleGame
var _bindings := KEYS

@onready var _controls: String = %Bindings.text


func _ready() -> void:
	let_go()


func _process(delta: float) -> void:
	visible = _game.playing
	var mover := _game.player.mover
	var has_it := _game.moonstone.is_taken
	%Goal.text = "Back to the boat" if has_it else "Steal the moonstone"
	%Ways.text = (
		"The moonstone is in your sack." if has_it else "By the key, by the roofs or by force."
	)
	%MoverName.text = mover.get_class()
	%MoverName.modulate = _game.player.get_thief().scarf_color
	%Clock.text = SampleScreen.format_time(_game.tick)
	%Best.visible = not _game.ghost.best_run.is_empty()
	%Best.text = "Best " + SampleScreen.format_time(_game.ghost.best_run.size())
	var is_touched: bool = %KitHud/TouchControls.visible
	%Controls.visible = not is_touched
	%Bindings.text = _controls.format(_bindings)
	%JumpCue.jumper = mover as DoubleJumpCharacter
	var hint := _find_hint()
	if hint:
		%Hint.text = hint.text.format(TOUCHES if is_touched else _bindings)
	%Hint.modulate.a = move_toward(%Hint.modulate.a, 1.0 if hint else 0.0, delta * 5.0)


func _input(event: InputEvent) -> void:
	if event is InputEventKey:
		_bindings = KEYS
	elif (
		event.is_pressed() and (event is InputEventJoypadButton or event is InputEventJoypadMotion)
	):
		_bindings = BUTTONS


func _notification(what: int) -> void:
	if what == NOTIFICATION_PAUSED:
		hide()


func follow(game: SampleGame) -> void:
	_game = game
	set_process(true)


func let_go() -> void:
	_game = null
	%JumpCue.jumper = null
	%Hint.modulate.a = 0.0
	set_process(false)
	hide()


func _find_hint() -> SampleHint:
	if _game.moonstone.is_taken:
		return null
	for hint: SampleHint in get_tree().get_nodes_in_group(&"hints"):
		if hint.global_position.distance_to(_game.player.get_feet()) < hint.radius:
			return hint
	return null


# A CanvasLayer does not hide the layers under it.
func _on_visibility_changed() -> void:
	%KitHud.visible = visible
