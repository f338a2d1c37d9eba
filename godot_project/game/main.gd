class_name SampleGame
extends Node3D
## The rules of the level: the clock, checkpoints, getting caught and the goal.
##
## A checkpoint is a quick save, with the scripts in the group [code]lightfoot_saved[/code].

signal checkpoint_reached(checkpoint: Node3D)
signal run_failed(reason: String)
signal goal_reached

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")

## Physics ticks since the start. Going back to a checkpoint winds it back too.
var tick := 0
var playing := true

var _start: PackedByteArray
var _checkpoint: PackedByteArray

@onready var player: SamplePlayer = $Player
@onready var ghost: SampleGhost = $Ghost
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
	_start = Lightfoot.capture_level(self)
	_checkpoint = _start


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
	Lightfoot.restore_level(self, _checkpoint)
	reset_physics_interpolation()
	get_tree().call_group(&"pebbles", &"queue_free")
	playing = true
	player.controlled = true
	screen.close()


func restart() -> void:
	_checkpoint = _start
	retry()


func capture_state() -> Dictionary:
	return {tick = tick}


func restore_state(state: Dictionary) -> void:
	tick = state.tick


func _stop() -> void:
	playing = false
	player.controlled = false


func _fail(title: String, reason: String) -> void:
	if playing:
		_stop()
		screen.show_failure(title, reason)
		run_failed.emit(reason)


func _on_player_caught(_player: Node3D) -> void:
	_fail("Caught!", "A guard got you. Keep to the dark, and if you are seen, run and hide.")


func _on_spikes_entered(_body: Node3D) -> void:
	_fail("Ouch!", "You hit the spikes. Let go of jump early for a lower hop.")


func _on_lake_entered(_body: Node3D) -> void:
	_fail("Splash!", "You fell in the lake.")


func _on_checkpoint_entered(checkpoint: SampleCheckpoint) -> void:
	if playing:
		checkpoint.lit = true
		checkpoint_reached.emit(checkpoint)
		_checkpoint = Lightfoot.capture_level(self)


func _on_goal_entered(_body: Node3D) -> void:
	if playing:
		_stop()
		_checkpoint = _start
		$Moonstone/Gem.hide()
		screen.show_victory(tick)
		goal_reached.emit()
