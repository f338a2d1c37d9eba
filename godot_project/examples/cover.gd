extends Node3D
## Partial cover: the guard's meter fills by the share of the player's three markers that it sees.

const Sneak := preload("res://examples/common/sneak.gd")

@onready var _vision: GuardVision = $Guard/Vision
@onready var _player: Sneak = $Player
@onready var _target: LightfootTarget = $Player/LightfootTarget
@onready var _meter: ProgressBar = $Meter


func _physics_process(_delta: float) -> void:
	# Markers stay where they are put, so a crouch has to bring them down.
	_target.scale.y = Sneak.CROUCH_SCALE if _player.crouching else 1.0
	for marker: Marker3D in _target.get_children():
		var dot: Label3D = marker.get_child(0)
		dot.modulate = Color.RED if _vision.can_see(marker) else Color.WHITE
	_meter.value = _vision.awareness
