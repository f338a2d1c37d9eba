extends Node
## Runs its parent, any mover, under netfox. List `snapshot` as the only state property.

const PlayerInput := preload("player_input.gd")

@export var input: PlayerInput
## The ability that the input's `dash` presses, if there is one.
@export var dash: Node

## All of the mover's state, and that of its abilities.
var snapshot: PackedByteArray:
	get:
		return _mover.call(&"capture_snapshot")
	set(bytes):
		_mover.call(&"restore_snapshot", bytes)

@onready var _mover: Node3D = get_parent()


func _ready() -> void:
	_mover.set(&"auto_step", false)
	_mover.set(&"use_input_actions", false)


func _rollback_tick(delta: float, _tick: int, is_fresh: bool) -> void:
	# Input comes from another machine, and the mover refuses what is not a number.
	_mover.set(&"move_input", input.move if input.move.is_finite() else Vector2.ZERO)
	_mover.set(&"jump_input", input.jump)
	if dash:
		dash.set(&"pressed", input.dash)
	# A tick that is run again has had its sounds and effects already.
	_mover.set_block_signals(not is_fresh)
	_mover.call(&"step", delta)
	_mover.set_block_signals(false)
