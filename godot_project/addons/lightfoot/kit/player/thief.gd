extends Node3D
## The player's model. Its parent is one of the three movers.

const CROUCH_SCALE := Vector3(1.1, 0.62, 1.1)
## How quickly the model catches up with a crouch or a stair, per second.
const EASING := 18.0
## The speed at which the climbing clip plays at its own pace, in metres a second.
const CLIMB_SPEED := 2.0

@export var scarf_color := Color.CORAL

@onready var _mover: Node3D = get_parent()
@onready var _stance: Node3D = $Stance
@onready var _tree: AnimationTree = $AnimationTree
@onready var _playback: AnimationNodeStateMachinePlayback = _tree["parameters/playback"]


func _ready() -> void:
	var scarf: StandardMaterial3D = %Scarf.material_override
	scarf.albedo_color = scarf_color
	scarf.emission = scarf_color


func _physics_process(delta: float) -> void:
	var weight := 1.0 - exp(-EASING * delta)
	_stance.scale = _stance.scale.lerp(CROUCH_SCALE if is_crouching() else Vector3.ONE, weight)
	_stance.position.y = lerpf(_stance.position.y, 0.0, weight)
	_tree["parameters/Climb/Pace/scale"] = absf(_mover.velocity.y) / CLIMB_SPEED
	# DoubleJumpCharacter drives the tree by itself as it steps. A ghost's does not step.
	if not (_mover is DoubleJumpCharacter and _mover.auto_step):
		var state := _choose_state()
		if _playback.get_current_node() != state:
			_playback.travel(state)


func is_crouching() -> bool:
	return _mover is not ArcJumpMover and _mover.is_crouching()


func _choose_state() -> StringName:
	for ability in _mover.get_children():
		if ability.get(&"animation_state") and ability.get(&"active"):
			return ability.get(&"animation_state")
	var velocity: Vector3 = _mover.velocity
	if _mover.is_grounded():
		return &"Walk" if velocity.length() > 0.2 else &"Idle"
	return &"Jump" if velocity.y > 0.0 else &"Fall"


func _on_mover_stepped(height: float) -> void:
	_stance.position.y -= height
