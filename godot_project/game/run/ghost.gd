class_name SampleGhost
extends Node3D
## Keeps a snapshot of the player for each tick, and shows the best run on see-through movers.
##
## A replay would be smaller, but it follows one mover from its start. Snapshots go on through a
## change of mover, and wind back with the clock when the player returns to a checkpoint.

const MATERIAL := preload("res://game/look/ghost.tres")
## Ten minutes. A longer run leaves no ghost.
const LONGEST_RUN := 36_000

@export var game: SampleGame
## In the same order as the player's.
@export var movers: Array[Node3D] = []
## Where the best run is kept between games. Empty keeps nothing.
@export var file := "user://best_run.ghost"

## For each tick, `[index of the mover, its snapshot]`.
var best_run: Array = []

var _this_run: Array = []


func _ready() -> void:
	for mesh: MeshInstance3D in find_children("*", "MeshInstance3D", true, false):
		mesh.material_override = MATERIAL
		mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	if FileAccess.file_exists(file):
		_load()


func _physics_process(_delta: float) -> void:
	if game.playing and game.tick <= LONGEST_RUN:
		var mover := game.player.mover
		_this_run.append([game.player.movers.find(mover), mover.capture_snapshot()])
	if game.playing and game.tick <= best_run.size() and not _show_frame(best_run[game.tick - 1]):
		best_run = []
	visible = game.playing and game.tick <= best_run.size()


func capture_state() -> Dictionary:
	return {frame_count = _this_run.size()}


func restore_state(state: Dictionary) -> void:
	# A save from an earlier game has frames that this one never saw. They stay null.
	_this_run.resize(state.frame_count)


## False for a frame that is damaged, or from another version of the level.
func _show_frame(frame: Variant) -> bool:
	match frame:
		[var index, var snapshot] when (
			index in range(movers.size()) and snapshot is PackedByteArray
		):
			for mover in movers:
				mover.visible = mover == movers[index]
			return movers[index].restore_snapshot(snapshot) == OK
	return false


func _load() -> void:
	var stored: Variant = bytes_to_var(FileAccess.get_file_as_bytes(file))
	if stored is Array:
		best_run = stored


func _on_goal_reached() -> void:
	if null in _this_run:
		return
	if game.tick <= LONGEST_RUN and (best_run.is_empty() or game.tick < best_run.size()):
		best_run = _this_run.duplicate()
		if file:
			Lightfoot.save_file(file, var_to_bytes(best_run))
