extends Node
## Shows a guard's state: the mark over his head, his lantern, his cone and his pose.
##
## It reads the state each frame, because restoring a snapshot emits no signal. Any of the parts
## may be missing.

const Crossbow := preload("crossbow.gd")
const Gaze := preload("gaze.gd")
const Guard := preload("guard.gd")
const Knockout := preload("knockout.gd")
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
## He runs when he is this many times as fast as his walk.
const RUN_SCALE := 2.0
## The farthest that his head is shown to tilt, in radians.
const NOD := 0.8
# To lie down he needs this much room ahead and behind.
const _HALF_LENGTH := 0.9
# A camera that is this near to him as he is carried would be inside him.
const _CAMERA_ROOM := 0.8

@export var guard: Guard
@export var mark: Label3D
## It goes out while he is knocked out, and so do its `flame` and his `spot_light`.
@export var lantern: SpotLight3D
@export var flame: Node3D
@export var beam: MeshInstance3D
@export var cone: LightfootCone
## The cone costs rays, so it is drawn only this near to the camera. 0 never draws it.
@export_range(0.0, 100.0, 1.0, "or_greater", "suffix:m") var cone_distance := 28.0
## An ability that does nothing. Through it, his animator plays Run, Aim and a body's poses.
@export var pose: LightfootAbility
@export var crossbow: Crossbow
@export var knockout: Knockout
@export var gaze: Gaze
## These turn with his gaze, about the first of them.
@export var head_parts: Array[Node3D] = []

var _beam_angle := BEAM_ANGLE
var _head_turn := Basis.IDENTITY
var _is_awake := true
# The parts that were shown when he was knocked out.
var _put_out: Array = []
# The meshes that show only their shadows while he is carried, and how they cast those before.
var _cleared: Dictionary[MeshInstance3D, GeometryInstance3D.ShadowCastingSetting] = {}


func _process(_delta: float) -> void:
	var vision := _find_vision()
	if is_instance_valid(mark):
		var level := _find_level(vision)
		mark.text = MARKS[level]
		mark.modulate = MARK_COLORS[level]
	if is_instance_valid(cone) and cone.is_inside_tree():
		var camera := get_viewport().get_camera_3d()
		var place := cone.global_position
		cone.visible = camera != null and camera.global_position.distance_to(place) < cone_distance
	if is_instance_valid(beam) and is_instance_valid(lantern):
		_fit_beam(minf(lantern.spot_angle, WIDEST_BEAM))
	if is_instance_valid(gaze):
		_turn_head(Basis.from_euler(Vector3(clampf(gaze.turn.y, -NOD, NOD), gaze.turn.x, 0.0)))
	_show_lantern()
	_clear_the_view()


# Other guards see by his light, so it must not wait for a frame.
func _physics_process(_delta: float) -> void:
	_show_lantern()
	if is_instance_valid(pose) and is_instance_valid(guard):
		_hold_pose(_choose_pose())


func _find_vision() -> GuardVision:
	return guard.vision if is_instance_valid(guard) and is_instance_valid(guard.vision) else null


# He goes on with a search after his senses have calmed down.
func _find_level(vision: GuardVision) -> int:
	if not vision or not vision.enabled:
		return GuardVision.ALERT_CALM
	var is_busy := guard.task == Guard.Task.INVESTIGATE or guard.task == Guard.Task.SEARCH
	var is_calm := vision.alert_level == GuardVision.ALERT_CALM
	return GuardVision.ALERT_SUSPICIOUS if is_busy and is_calm else vision.alert_level


func _choose_pose() -> StringName:
	if is_instance_valid(knockout) and knockout.is_down:
		return &"Carried" if _is_carried() else &"Slumped" if _must_slump() else &"Down"
	if is_instance_valid(crossbow) and crossbow.is_aiming():
		return &"Aim"
	var speed := Vector2(guard.velocity.x, guard.velocity.z).length()
	return &"Run" if speed > guard.walk_speed * RUN_SCALE and guard.is_grounded() else &""


func _is_carried() -> bool:
	return is_instance_valid(knockout) and is_instance_valid(knockout.carrier)


# As in a wardrobe, where his head and boots would stick out. A game's own model may lack the clip.
func _must_slump() -> bool:
	var middle := guard.global_position + Vector3.UP * 0.3
	var is_cramped := func(side: float) -> bool:
		var end := middle + guard.global_basis.z.normalized() * side * _HALF_LENGTH
		var ray := PhysicsRayQueryParameters3D.create(middle, end, guard.collision_mask)
		var hit := guard.get_world_3d().direct_space_state.intersect_ray(ray)
		return not hit.is_empty() and hit.collider is not CharacterBody3D
	var has_clip := func(player: AnimationPlayer) -> bool: return player.has_animation(&"Slumped")
	return [1.0, -1.0].any(is_cramped) and guard.find_children("*", "AnimationPlayer").any(has_clip)


func _clear_the_view() -> void:
	var camera := get_viewport().get_camera_3d() if _is_carried() else null
	if not camera or camera.global_position.distance_to(knockout.global_position) > _CAMERA_ROOM:
		for mesh: Variant in _cleared.keys().filter(is_instance_valid):
			mesh.cast_shadow = _cleared[mesh]
		_cleared.clear()
	elif _cleared.is_empty() and is_instance_valid(guard):
		for mesh: MeshInstance3D in guard.find_children("*", "MeshInstance3D"):
			_cleared[mesh] = mesh.cast_shadow
			mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY


func _hold_pose(state: StringName) -> void:
	if pose.animation_state != state:
		pose.animation_state = state
	if state and not pose.active:
		pose.start()


func _turn_head(turn: Basis) -> void:
	if turn == _head_turn or head_parts.is_empty() or not is_instance_valid(head_parts[0]):
		return
	var neck := Transform3D(Basis.IDENTITY, head_parts[0].position)
	var change := neck * Transform3D(turn * _head_turn.inverse()) * neck.inverse()
	for part: Variant in head_parts:
		if is_instance_valid(part):
			part.transform = change * part.transform
	_head_turn = turn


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
