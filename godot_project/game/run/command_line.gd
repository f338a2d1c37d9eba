extends Node
## The game's own arguments, which come after `--`:
##   --autoplay         plays to the goal, prints what happens, and exits with 0, or 1 on failure
##   --screenshot=FILE  saves a picture of the yard

const Autoplay := preload("res://game/run/autoplay.gd")
const SCREENSHOT := "--screenshot="
## Ticks for the guards to walk into the picture.
const POSING_TICKS := 100
## Ticks for one of them to half notice the player.
const NOTICING_TICKS := 24
## The camera looks down by this many radians, to show the cones.
const PITCH := -0.48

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
	if DisplayServer.get_name() == "headless":
		for looks in game.find_children("Looks"):
			looks.set(&"cone_distance", 0.0)
	var succeeded := true
	if wants_autoplay:
		var autoplay := Autoplay.new(game)
		add_child(autoplay)
		succeeded = await autoplay.play(Autoplay.found_route())
	if _screenshot_file and not await _take_screenshot():
		succeeded = false
	get_tree().quit(0 if succeeded else 1)


func _take_screenshot() -> bool:
	if DisplayServer.get_name() == "headless":
		push_error("A screenshot needs a display: run without --headless.")
		return false
	game.restart()
	# Without a graphics card, drawing the wait would take minutes.
	RenderingServer.render_loop_enabled = false
	for _each in POSING_TICKS:
		await get_tree().physics_frame
	game.player.mover.teleport(photo_spot.global_position)
	game.player.get_thief().global_basis = photo_spot.global_basis
	game.player.view.restore_state({pose = photo_spot.global_transform, pitch = PITCH})
	for _each in NOTICING_TICKS:
		await get_tree().physics_frame
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	var error := get_viewport().get_texture().get_image().save_png(_screenshot_file)
	if error != OK:
		push_error("Could not save %s: %s." % [_screenshot_file, error_string(error)])
	return error == OK
