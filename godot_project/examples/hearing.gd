extends Node3D
## The guard turns towards footsteps, landings and a bell, and turns back once it is calm.

const BELL_RADIUS := 12.0
const TURN_SPEED := 4.0
const MARKS: Dictionary[int, String] = {
	GuardVision.ALERT_CALM: "",
	GuardVision.ALERT_SUSPICIOUS: "?",
	GuardVision.ALERT_SPOTTED: "!",
	GuardVision.ALERT_SEARCHING: "...",
}

@onready var _guard: Node3D = $Guard
@onready var _vision: GuardVision = $Guard/Vision
@onready var _mark: Label3D = $Guard/Mark
@onready var _bell: Node3D = $Bell
@onready var _ripple: Node3D = $Ripple
@onready var _meter: ProgressBar = $Meter


func _physics_process(delta: float) -> void:
	var yaw := 0.0
	if _vision.alert_level != GuardVision.ALERT_CALM:
		var away := _guard.global_position - _vision.interest_position
		yaw = atan2(away.x, away.z)
	_guard.rotation.y = rotate_toward(_guard.rotation.y, yaw, TURN_SPEED * delta)
	_meter.value = _vision.awareness


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.physical_keycode == KEY_B:
		Lightfoot.make_noise(_bell.global_position, BELL_RADIUS, _bell)


func _on_alert_changed(level: int) -> void:
	_mark.text = MARKS[level]


func _on_noise_heard(location: Vector3, _source: Node) -> void:
	_ripple.global_position = location
	_ripple.show()
	create_tween().tween_property(_ripple, "scale", Vector3.ONE, 0.3).from(Vector3.ONE * 0.1)
