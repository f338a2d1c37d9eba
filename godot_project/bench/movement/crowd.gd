extends Node3D
## Characters that pace along X in lanes of their own, and jump every two seconds.

const Hills := preload("hills.gd")
const COUNT := 200
const LANE := 2.0
## The ticks of one walk from end to end: 12 m at 5 m/s.
const LEG := 144
const JUMP_PERIOD := 120
const JUMP_HELD := 30
## Stairs go up for half of the walk and down for the rest.
const RISERS := 20
const RISER := 0.2
const TREAD := 0.3

var characters: Array[Node3D] = []

var _tick := 0


## `make` returns one character, or null for a control with none. With a `cell` size, the ground
## is hills.
func _init(make: Callable, has_stairs: bool, cell := 0.0) -> void:
	if cell:
		add_child(Hills.new(Vector2(20.0, COUNT * LANE + 4.0), cell))
	else:
		_add_slab(Vector3(20.0, 1.0, COUNT * LANE + 4.0), -0.5)
	for step in RISERS if has_stairs else 0:
		var length := 2.0 * TREAD * (RISERS - step)
		_add_slab(Vector3(length, RISER, COUNT * LANE + 4.0), (step + 0.5) * RISER)
	for index in COUNT:
		var character: Node3D = make.call()
		if character == null:
			return
		# Each starts at another point of the walk, so that every tick has the same mix of work.
		var walked := pingpong(index * 7, LEG) / LEG
		var x := lerpf(-6.0, 6.0, walked)
		var ground := (6.0 - absf(x)) / TREAD * RISER + 0.6 if has_stairs else 0.0
		ground += Hills.TOP if cell else 0.0
		character.position += Vector3(x, ground, (index - COUNT / 2.0) * LANE)
		character.set("move_input", _heading(index))
		characters.append(character)
		add_child(character)


## Gives the body that `make` returns the collider that all walkers have.
static func with_capsule(make: Callable) -> Node3D:
	var shape := CapsuleShape3D.new()
	shape.radius = 0.4
	shape.height = 1.8
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position.y = 0.9
	var body: Node3D = make.call()
	body.add_child(collider)
	return body


func _physics_process(_delta: float) -> void:
	_tick += 1
	for index in COUNT:
		var turns := (_tick + index * 7) % LEG == 0
		var beat := (_tick + index * 11) % JUMP_PERIOD
		if (turns or beat == 0 or beat == JUMP_HELD) and not characters.is_empty():
			characters[index].set("move_input", _heading(index))
			characters[index].set("jump_input", beat < JUMP_HELD)


func _heading(index: int) -> Vector2:
	return Vector2.RIGHT if (_tick + index * 7) % (2 * LEG) < LEG else Vector2.LEFT


func _add_slab(size: Vector3, height: float) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var body := StaticBody3D.new()
	body.position.y = height
	body.add_child(collider)
	add_child(body)
