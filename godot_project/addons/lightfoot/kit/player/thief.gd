extends LightfootModel
## The player's model. Its parent is any mover, whose LightfootAnimator picks the clips.

const CROUCH_SCALE := Vector3(1.1, 0.62, 1.1)
## How quickly the model catches up with a crouch, per second.
const EASING := 18.0
## The speed at which the climbing clip plays at its own pace, in metres a second.
const CLIMB_SPEED := 2.0

@export var scarf_color := Color.CORAL

@onready var _stance: Node3D = get_node_or_null(^"Stance")
@onready var _tree: AnimationTree = get_node_or_null(^"AnimationTree")


func _ready() -> void:
	var scarf: MeshInstance3D = get_node_or_null(^"%Scarf")
	if scarf and scarf.material_override is StandardMaterial3D:
		var cloth: StandardMaterial3D = scarf.material_override
		cloth.albedo_color = scarf_color
		cloth.emission = scarf_color


func _physics_process(delta: float) -> void:
	if is_instance_valid(_stance):
		var weight := 1.0 - exp(-EASING * delta)
		_stance.scale = _stance.scale.lerp(CROUCH_SCALE if is_crouching() else Vector3.ONE, weight)
	var velocity: Variant = get_parent().get(&"velocity")
	if is_instance_valid(_tree) and velocity is Vector3:
		_tree.set(&"parameters/Climb/Pace/scale", absf(velocity.y) / CLIMB_SPEED)


func is_crouching() -> bool:
	return get_parent().has_method(&"is_crouching") and get_parent().call(&"is_crouching")
