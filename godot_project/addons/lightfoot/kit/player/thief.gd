extends LightfootModel
## The player's model. Its parent is any mover, whose LightfootAnimator picks the clips.

## The rotations that replace the clip's while he carries a body, and while he aims a pebble.
const CARRYING: Dictionary[NodePath, Vector3] = {
	^"Stance/Hips/LeftArm": Vector3(2.7, 0.0, -0.45),
	^"Stance/Hips/RightArm": Vector3(2.7, 0.0, 0.45),
	^"Stance/Hips/Head": Vector3(-0.35, 0.0, 0.0),
}
const AIMING: Dictionary[NodePath, Vector3] = {^"Stance/Hips/RightArm": Vector3(3.6, 0.0, 0.4)}
## Seconds to take up one of those poses.
const POSE_TIME := 0.15
## The speed at which the climbing clip plays at its own pace, in metres a second.
const CLIMB_SPEED := 2.0

@export var scarf_color := Color.CORAL

var _pose := CARRYING
var _pose_weight := 0.0

@onready var _tree: AnimationTree = get_node_or_null(^"AnimationTree")


func _ready() -> void:
	var scarf: MeshInstance3D = get_node_or_null(^"%Scarf")
	if scarf and scarf.material_override is StandardMaterial3D:
		var cloth: StandardMaterial3D = scarf.material_override
		cloth.albedo_color = scarf_color
		cloth.emission = scarf_color


func _physics_process(delta: float) -> void:
	var use := get_node_or_null(^"../Use")
	var throw := get_node_or_null(^"../Throw") as LightfootAbility
	var is_carrying := use != null and is_instance_valid(use.get(&"carried"))
	var is_posing := is_carrying or throw != null and throw.active
	if is_posing:
		_pose = CARRYING if is_carrying else AIMING
	_pose_weight = move_toward(_pose_weight, float(is_posing), delta / POSE_TIME)
	var velocity: Variant = get_parent().get(&"velocity")
	if is_instance_valid(_tree) and velocity is Vector3:
		_tree.set(&"parameters/Climb/Pace/scale", absf(velocity.y) / CLIMB_SPEED)


func is_crouching() -> bool:
	return get_parent().has_method(&"is_crouching") and get_parent().call(&"is_crouching")


func _on_mixer_applied() -> void:
	if _pose_weight == 0.0:
		return
	for path in _pose:
		var part: Node3D = get_node(path)
		part.rotation = part.rotation.lerp(_pose[path], _pose_weight)
