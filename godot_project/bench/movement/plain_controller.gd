extends CharacterBody3D
## The controller that most games start from: gravity, a jump and `move_and_slide`.

const SPEED := 5.0
const JUMP_SPEED := 7.0
const GRAVITY := 15.0

var move_input := Vector2.ZERO
var jump_input := false

var _jump_was_held := false


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity.y -= GRAVITY * delta
	elif jump_input and not _jump_was_held:
		velocity.y = JUMP_SPEED
	_jump_was_held = jump_input
	velocity.x = move_input.x * SPEED
	velocity.z = move_input.y * SPEED
	move_and_slide()
