extends CharacterBody3D
## The player of the guards' examples. It is an ordinary controller: guards work with any.

const WALK_SPEED := 4.0
const JUMP_SPEED := 5.0
## Multiplies both height and speed.
const CROUCH_SCALE := 0.5

var crouching := false


func _physics_process(delta: float) -> void:
	crouching = Input.is_physical_key_pressed(KEY_C)
	var height_scale := CROUCH_SCALE if crouching else 1.0
	var model: Node3D = $Model
	var collider: CollisionShape3D = $Shape
	var capsule: CapsuleShape3D = collider.shape
	if model.scale.y != height_scale:
		model.scale.y = height_scale
		capsule.height = 1.8 * height_scale
		collider.position.y = capsule.height / 2.0

	var input := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var walk := input * WALK_SPEED * height_scale
	velocity = Vector3(walk.x, velocity.y, walk.y) + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_accept"):
		velocity.y = JUMP_SPEED
	move_and_slide()


## A LightfootCover with `crouch_only` asks this.
func is_crouching() -> bool:
	return crouching
