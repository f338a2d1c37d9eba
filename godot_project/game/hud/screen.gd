class_name SampleScreen
extends CanvasLayer
## The caught, goal and pause screens.

signal retry_chosen
signal restart_chosen

const FAILURE := Color(1.0, 0.42, 0.36)
const VICTORY := Color(0.62, 0.96, 1.0)

var _first_choice: Button


static func format_time(ticks: int) -> String:
	var seconds := float(ticks) / Engine.physics_ticks_per_second
	return "%d:%04.1f" % [seconds / 60.0, floorf(fmod(seconds, 60.0) * 10.0) / 10.0]


func _ready() -> void:
	# A page that has quit only stands still.
	$Shade/Quit.visible = not OS.has_feature("web")


func _unhandled_input(event: InputEvent) -> void:
	if get_tree().paused and event.is_action_pressed(&"pause"):
		close()
		get_viewport().set_input_as_handled()


func show_failure(title: String, reason: String) -> void:
	_open(title, FAILURE, reason, %Retry)


func show_victory(summary: String) -> void:
	var message := summary + "\nPlay again to race the ghost of your best run."
	_open("The moonstone is yours", VICTORY, message, %Restart)


func show_pause() -> void:
	get_tree().paused = true
	_open("Paused", Color.WHITE, "", %Resume)


func close() -> void:
	get_tree().paused = false
	$Fade.stop()
	hide()


func _open(title: String, color: Color, message: String, first_choice: Button) -> void:
	%Title.text = title
	%Title.modulate = color
	%Message.text = message
	%Resume.visible = first_choice == %Resume
	%Retry.visible = first_choice != %Restart
	_first_choice = first_choice
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	show()
	$Fade.play(&"fade_in")
	$Fade.advance(0.0)


# Jump also presses a button, so a late jump must not dismiss the screen before it is read.
func _on_fade_finished(_clip: StringName) -> void:
	_first_choice.grab_focus()


func _on_quit_pressed() -> void:
	get_tree().quit()
