class_name SampleGame
extends Node3D
## The rules of the heist that the kit leaves to a game: the clock, and the screens at its ends.

signal run_failed(reason: String)
signal goal_reached

const Checkpoint := preload("res://addons/lightfoot/kit/props/checkpoint.gd")
const Exit := preload("res://addons/lightfoot/kit/props/exit.gd")
const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const Loot := preload("res://addons/lightfoot/kit/props/loot.gd")

## Physics ticks since the start. Going back to a checkpoint winds it back too.
var tick := 0
var playing := true:
	set(value):
		playing = value
		player.controlled = value

var _start: PackedByteArray

@onready var player: SamplePlayer = $Player
@onready var ghost: SampleGhost = $Ghost
@onready var moonstone: Loot = $Moonstone
@onready var exit: Exit = $Exit
@onready var saves: LightfootSaves = $Saves
# Autoloads, because Godot can keep a little memory for each Control that a reload frees.
@onready var hud: SampleHud = $/root/Hud
@onready var screen: SampleScreen = $/root/Screen


func _ready() -> void:
	for guard in $Guards.get_children():
		if guard is Guard:
			guard.caught.connect(_on_player_caught)
	screen.retry_chosen.connect(retry)
	screen.restart_chosen.connect(restart)
	hud.follow(self)
	_start = saves.capture()


func _exit_tree() -> void:
	hud.let_go()
	screen.close()


func _physics_process(_delta: float) -> void:
	if playing:
		tick += 1


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"retry"):
		retry()
	elif event.is_action_pressed(&"pause") and playing:
		screen.show_pause()
		get_viewport().set_input_as_handled()


## Goes back to the last checkpoint.
func retry() -> void:
	var checkpoint := Checkpoint.latest_for(self)
	if checkpoint and not exit.is_reached:
		checkpoint.call(&"go_back")
	else:
		restart()


func restart() -> void:
	saves.restore(_start)


func capture_state() -> Dictionary:
	return {tick = tick}


func restore_state(state: Dictionary) -> void:
	tick = state.tick


func _fail(title: String, reason: String) -> void:
	if playing:
		playing = false
		screen.show_failure(title, reason)
		run_failed.emit(reason)


func _on_saves_loaded() -> void:
	reset_physics_interpolation()
	playing = true
	screen.close()


func _on_player_caught(_player: Node3D) -> void:
	_fail("Caught!", "A guard got you. Keep to the dark, and if you are seen, run and hide.")


func _on_lake_mover_entered(mover: Node3D) -> void:
	if mover == player.mover:
		_fail("Splash!", "You fell in the lake.")


func _on_exit_reached() -> void:
	if playing:
		playing = false
		screen.show_victory(exit.describe())
		goal_reached.emit()
