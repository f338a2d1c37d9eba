extends Node3D
## The least that a guard needs: a GuardVision at its eyes, and a player in the group "player".

var _time := 0.0

@onready var _guard: Node3D = $Guard
@onready var _vision: GuardVision = $Guard/Vision
@onready var _mark: Label3D = $Guard/Mark
@onready var _meter: ProgressBar = $Meter


func _physics_process(delta: float) -> void:
	if _vision.awareness == 0.0:
		_time += delta
		_guard.rotation.y = PI + sin(_time * 0.6) * 0.9
	_meter.value = _vision.awareness


func _on_player_spotted(_player: Node3D) -> void:
	_mark.text = "!"


func _on_player_lost(_player: Node3D) -> void:
	_mark.text = ""
