extends Node
## The game's own arguments, which come after `--`:
##   --autoplay         plays to the goal, prints what happens, and exits with 0, or 1 on failure
##   --screenshot=FILE  saves a picture of the courtyard

const Autoplay := preload("res://game/run/autoplay.gd")
const SCREENSHOT := "--screenshot="
## Ticks for the guards to walk into the picture.
const POSING_TICKS := 100

@export var game: SampleGame
## Where the player stands for the picture, and which way the camera looks.
@export var photo_spot: Marker3D

var _screenshot_file := ""


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with(SCREENSHOT):
			_screenshot_file = argument.trim_prefix(SCREENSHOT)
	var wants_autoplay := "--autoplay" in OS.get_cmdline_user_args()
	if not wants_autoplay and not _screenshot_file:
		return
	await game.ready
	# The player's own best run is neither shown nor replaced.
	game.ghost.file = ""
	game.ghost.best_run = []
	var succeeded := true
	if wants_autoplay:
		var autoplay := Autoplay.new(game)
		add_child(autoplay)
		succeeded = await autoplay.play(load(Autoplay.ROUTE))
	if _screenshot_file and not await _take_screenshot():
		succeeded = false
	get_tree().quit(0 if succeeded else 1)


func _take_screenshot() -> bool:
	if DisplayServer.get_name() == "headless":
		push_error("A screenshot needs a display: run without --headless.")
		return false
	game.restart()
	game.player.mover.teleport(photo_spot.global_position)
	game.player.view.global_transform = photo_spot.global_transform
	for _each in POSING_TICKS:
		await get_tree().physics_frame
	await RenderingServer.frame_post_draw
	var error := get_viewport().get_texture().get_image().save_png(_screenshot_file)
	if error != OK:
		push_error("Could not save %s: %s." % [_screenshot_file, error_string(error)])
	return error == OK
