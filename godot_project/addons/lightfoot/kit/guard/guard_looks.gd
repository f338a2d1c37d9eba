extends Node
## Shows a guard's state: the mark over his head, his lantern and his cone.
##
## It reads the state each frame, because restoring a snapshot emits no signal. Any of the parts
## may be missing.

const Guard := preload("guard.gd")
const MARKS: Dictionary[int, String] = {
	GuardVision.ALERT_CALM: "",
	GuardVision.ALERT_SUSPICIOUS: "?",
	GuardVision.ALERT_SPOTTED: "!",
	GuardVision.ALERT_SEARCHING: "?!",
}
const MARK_COLORS: Dictionary[int, Color] = {
	GuardVision.ALERT_CALM: Color.WHITE,
	GuardVision.ALERT_SUSPICIOUS: Color.GOLD,
	GuardVision.ALERT_SPOTTED: Color.RED,
	GuardVision.ALERT_SEARCHING: Color.DARK_ORANGE,
}
## The lantern's `spot_angle` that the beam's mesh is made for, and the widest that it follows.
const BEAM_ANGLE := 30.0
const WIDEST_BEAM := 75.0

@export var guard: Guard
@export var mark: Label3D
## It goes out while he is knocked out, and so do its `flame` and his `spot_light`.
@export var lantern: SpotLight3D
@export var flame: Node3D
@export var beam: MeshInstance3D
@export var cone: LightfootCone
## The cone costs rays, so it is drawn only this near to the camera. 0 never draws it.
@export_range(0.0, 100.0, 1.0, "or_greater", "suffix:m") var cone_distance := 28.0

var _beam_angle := BEAM_ANGLE
var _is_awake := true
# The parts that were shown when he was knocked out.
var _put_out: Array = []


func _process(_delta: float) -> void:
	var vision := _find_vision()
	if is_instance_valid(mark):
		var level: int = vision.alert_level if vision else GuardVision.ALERT_CALM
		mark.text = MARKS[level]
		mark.modulate = MARK_COLORS[level]
	if is_instance_valid(cone) and cone.is_inside_tree():
		var camera := get_viewport().get_camera_3d()
		var place := cone.global_position
		cone.visible = camera != null and camera.global_position.distance_to(place) < cone_distance
	if is_instance_valid(beam) and is_instance_valid(lantern):
		_fit_beam(minf(lantern.spot_angle, WIDEST_BEAM))
	_show_lantern()


# Other guards see by his light, so it must not wait for a frame.
func _physics_process(_delta: float) -> void:
	_show_lantern()


func _find_vision() -> GuardVision:
	return guard.vision if is_instance_valid(guard) and is_instance_valid(guard.vision) else null


func _fit_beam(angle: float) -> void:
	if angle != _beam_angle and angle > 0.0:
		var growth := tan(deg_to_rad(angle)) / tan(deg_to_rad(_beam_angle))
		beam.scale *= Vector3(growth, 1.0, growth)
		_beam_angle = angle


func _show_lantern() -> void:
	var vision := _find_vision()
	var is_awake := vision != null and vision.enabled
	if is_awake == _is_awake:
		return
	_is_awake = is_awake
	if not is_awake:
		_put_out = [lantern, flame, vision.spot_light if vision else null].filter(_is_shown)
	for part: Variant in _put_out:
		if is_instance_valid(part):
			part.visible = is_awake


func _is_shown(part: Variant) -> bool:
	return is_instance_valid(part) and part.visible
