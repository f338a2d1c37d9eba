extends LightfootModel
## The player's model. Its parent is any mover, whose LightfootAnimator picks the clips.

const CROUCH_SCALE := Vector3(1.1, 0.62, 1.1)
## How quickly the model catches up with a crouch, per second.
const EASING := 18.0
## The speed at which the climbing clip plays at its own pace, in metres a second.
const CLIMB_SPEED := 2.0

@export var scarf_color := Color.CORAL

@onready var _mover: Node3D = get_parent()
@onready var _stance: Node3D = $Stance
@onready var _tree: AnimationTree = $AnimationTree


func _ready() -> void:
	var scarf: StandardMaterial3D = %Scarf.material_override
	scarf.albedo_color = scarf_color
	scarf.emission = scarf_color


func _physics_process(delta: float) -> void:
	var weight := 1.0 - exp(-EASING * delta)
	_stance.scale = _stance.scale.lerp(CROUCH_SCALE if is_crouching() else Vector3.ONE, weight)
	_tree["parameters/Climb/Pace/scale"] = absf(_mover.velocity.y) / CLIMB_SPEED


func is_crouching() -> bool:
	return _mover is not ArcJumpMover and _mover.is_crouching()
