extends Node
## The game's own arguments, which come after `--`:
##   --autoplay         plays to the goal, prints what happens, and exits with 0, or 1 on failure
##   --screenshot=FILE  saves a picture of the courtyard

const Autoplay := preload("res://game/run/autoplay.gd")
const SCREENSHOT := "--screenshot="
## Ticks for the guards to walk into the picture.
const POSING_TICKS := 70

@export var game: SampleGame
@export var photo_spot: Marker3D

var _screenshot_file := ""
var _screenshot_failed := false


func _ready() -> void:
	await game.ready
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(SCREENSHOT):
			_screenshot_file = argument.trim_prefix(SCREENSHOT)
	var autoplay := "--autoplay" in OS.get_cmdline_user_args()
	if autoplay or _screenshot_file:
		# The player's own best run is neither shown nor replaced.
		game.ghost.file = ""
		game.ghost.best_run = []
	if autoplay:
		_autoplay()
	elif _screenshot_file:
		_pose()


func _autoplay() -> void:
	var autoplay := Autoplay.new(game)
	autoplay.finished.connect(_quit)
	add_child(autoplay)
	if _screenshot_file:
		while game.player.get_feet().z > photo_spot.global_position.z:
			await autoplay.ticked
		_save_screenshot()


func _pose() -> void:
	game.player.mover.teleport(photo_spot.global_position)
	game.player.view.global_transform = photo_spot.global_transform
	while game.playing and game.tick < POSING_TICKS:
		await get_tree().physics_frame
	await _save_screenshot()
	_quit(true)


func _save_screenshot() -> void:
	if DisplayServer.get_name() == "headless":
		push_error("A screenshot needs a display: run without --headless.")
		_screenshot_failed = true
		return
	await RenderingServer.frame_post_draw
	var error := get_viewport().get_texture().get_image().save_png(_screenshot_file)
	_screenshot_failed = error != OK
	if _screenshot_failed:
		push_error("Could not save %s: %s." % [_screenshot_file, error_string(error)])
	else:
		print("Saved ", _screenshot_file)


func _quit(succeeded: bool) -> void:
	get_tree().quit(0 if succeeded and not _screenshot_failed else 1)
