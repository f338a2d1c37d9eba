extends Node
## Shows a guard's state: the mark over his head, his beam and his cone.
##
## It reads the state each frame, because restoring a snapshot emits no signal.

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

@export var guard: Guard
@export var mark: Label3D
@export var beam: MeshInstance3D
@export var cone: LightfootCone
## The cone costs rays, so it is drawn only this near to the camera. 0 never draws it.
@export_range(0.0, 100.0, 1.0, "or_greater", "suffix:m") var cone_distance := 28.0


func _ready() -> void:
	# Each guard tints his own.
	beam.material_override = beam.material_override.duplicate()


func _process(_delta: float) -> void:
	mark.text = MARKS[guard.vision.alert_level]
	mark.modulate = MARK_COLORS[guard.vision.alert_level]
	var haze: ShaderMaterial = beam.material_override
	haze.set_shader_parameter(&"color", guard.vision.spot_light.light_color)
	var camera := get_viewport().get_camera_3d()
	cone.visible = (
		camera != null and camera.global_position.distance_to(guard.global_position) < cone_distance
	)
