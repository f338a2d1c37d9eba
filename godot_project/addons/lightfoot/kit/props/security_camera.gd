extends Node3D
## Sweeps to and fro about its -Z, and calls the guards to whatever it spots or finds. Its origin
## goes on the wall.

## It has called the guards to [param place].
signal alarm_raised(place: Vector3)

const Speaker := preload("../sounds/speaker.gd")
## Seconds between two calls, while it keeps someone in sight.
const CALL_PERIOD := 1.0

## Off, it stands still and sees nothing.
@export var enabled := true:
	set(value):
		enabled = value
		_update()
## The whole width of its sweep.
@export_range(0.0, 360.0, 1.0, "degrees") var sweep_angle := 90.0
## The time from one side to the other and back.
@export_range(0.1, 30.0, 0.1, "or_greater", "suffix:s") var sweep_time := 8.0
## The guards within this distance of the camera come to search.
@export_range(0.0, 100.0, 0.5, "or_greater", "suffix:m") var call_distance := 30.0
## The part that turns. It looks along -Z.
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
@export var sound: AudioStream

# The share of a sweep that it has made.
var _phase := 0.0
var _call_wait := 0.0

@onready var vision: GuardVision = $Head/GuardVision
@onready var _head: Node3D = $Head
@onready var _speaker: Speaker = $Speaker


func _ready() -> void:
	Lightfoot.evidence_found.connect(_on_evidence_found)
	_update()


func _physics_process(delta: float) -> void:
	_call_wait = maxf(_call_wait - delta, 0.0)
	var seen := vision.get_visible_targets()
	# It stays on whoever has made it suspicious.
	if seen.is_empty() or vision.awareness <= vision.suspicion_threshold:
		_phase = fmod(_phase + delta / maxf(sweep_time, delta), 1.0)
		_turn()
	if _call_wait == 0.0 and seen.any(vision.is_spotted):
		_call_guards(vision.interest_position)


## For a lever: connect its [code]used[/code] to this.
func switch_off(_by: Node3D = null) -> void:
	enabled = false


func capture_state() -> Dictionary:
	return {enabled = enabled, phase = _phase, call_wait = _call_wait}


func restore_state(state: Dictionary) -> void:
	enabled = state.enabled
	_phase = state.phase
	_call_wait = state.call_wait
	_turn()


func _update() -> void:
	if not is_node_ready():
		return
	if vision.enabled != enabled:
		vision.enabled = enabled
	vision.visible = enabled
	set_physics_process(enabled)


func _turn() -> void:
	_head.rotation_degrees.y = sweep_angle / 2.0 * sin(TAU * _phase)


func _call_guards(place: Vector3) -> void:
	_call_wait = CALL_PERIOD
	for guard in Lightfoot.get_guards(self):
		if guard != vision and guard.global_position.distance_to(global_position) < call_distance:
			guard.raise_alert(place)
	_speaker.say(sound)
	alarm_raised.emit(place)


func _on_evidence_found(finder: GuardVision, evidence: LightfootEvidence) -> void:
	if finder == vision and evidence:
		_call_guards(evidence.global_position)
