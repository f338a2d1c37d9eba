extends Node3D
## A user's first game, on default tunings: the player jumps behind a guard, then walks into view.
## It ends with a save, which a second run loads.

const APEX := 5.0 * 5.0 / (2.0 * 9.81)

var _spotted: Array[Node3D] = []

@onready var _player: DoubleJumpCharacter = $Player
@onready var _saves: LightfootSaves = $Saves


func _ready() -> void:
	if _saves.has_save():
		_load()
		return
	Lightfoot.debug_draw = true
	await _hold("ui_down", 10)
	var ground := _player.position.y
	var height := await _hold("ui_accept", 90) - ground
	var spotted_early := not _spotted.is_empty()
	await _hold("ui_up", 180)

	var is_drawn := get_tree().root.has_node("LightfootDebugDraw")
	for has_aid: bool in [is_drawn, Performance.has_custom_monitor("Lightfoot/Guards")]:
		if has_aid != OS.is_debug_build():
			push_error("the debug aids belong in a debug build, and in no other")
	var build := "debug" if OS.is_debug_build() else "release"
	print("height %.3f m, spotted %d times" % [height, _spotted.size()])
	if absf(height - APEX) < 0.005 and not spotted_early and _spotted == [_player]:
		print("jumped and spotted in a %s build" % build)
	$Guard.free()
	_saves.save()
	get_tree().quit()


func _load() -> void:
	$Floor.free()
	var error := _saves.load_slot()
	if error == OK and has_node("Floor") and not has_node("Guard") and _player.position.z < -1.0:
		print("loaded the save of another process")
	get_tree().quit()


## Returns the greatest height that the player reached meanwhile.
func _hold(action: StringName, ticks: int) -> float:
	var highest := -INF
	Input.action_press(action)
	for _tick in ticks:
		await get_tree().physics_frame
		highest = maxf(highest, _player.position.y)
	Input.action_release(action)
	return highest


func _on_player_spotted(player: Node3D) -> void:
	_spotted.append(player)
