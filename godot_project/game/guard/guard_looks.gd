extends Node
## Shows a guard's state: his walk, the mark over his head and the haze of his beam.
##
## It reads the state each frame, because restoring a snapshot emits no signal.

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

@export var guard: SampleGuard
@export var animations: AnimationPlayer
@export var mark: Label3D
@export var beam: MeshInstance3D


func _process(_delta: float) -> void:
	animations.play(&"Walk" if guard.velocity.length() > 0.1 else &"Idle")
	animations.speed_scale = guard.speed_scale
	mark.text = MARKS[guard.vision.alert_level]
	mark.modulate = MARK_COLORS[guard.vision.alert_level]
	var haze: ShaderMaterial = beam.material_override
	haze.set_shader_parameter(&"color", guard.vision.spot_light.light_color)
