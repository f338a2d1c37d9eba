extends Node3D
## One mover in one situation. Its input and its platform follow from the tick alone, so any tick
## can be played again, in any process.

const CLASSES := ["DoubleJumpCharacter", "VariableJumpBody", "ArcJumpMover"]
const LENGTH := 100
const DELTA := 1.0 / 60.0

var mover: Node3D
var platform: PhysicsBody3D
var situation: String
## The name of every signal so far. A jump with no ground underfoot adds "coyote".
var happened := {}

var _news: Array = []
var _collider := CollisionShape3D.new()
var _seed: int
var _was_grounded := false


static func classes_for(a_situation: String) -> Array:
	match a_situation:
		"window":
			return CLASSES.slice(0, 1)
		"crouch", "tuck":
			return CLASSES.slice(0, 2)
	return CLASSES


func _init(mover_class: String, a_situation: String, a_seed := 1) -> void:
	situation = a_situation
	_seed = a_seed
	mover = ClassDB.instantiate(mover_class)
	mover.name = "Mover"
	mover.auto_step = false
	mover.use_input_actions = false
	mover.walk_speed = 4.0
	mover.acceleration_time = 0.15
	mover.braking_time = 0.1
	mover.air_control = 0.6
	mover.turn_to_movement = true
	mover.turn_time = 0.3
	mover.step_height = 0.35
	if mover is CharacterBody3D:
		_collider.shape = CapsuleShape3D.new()
		_collider.shape.radius = 0.4
		_collider.shape.height = 1.8
		_collider.position.y = 0.9
	else:
		mover.position.y = 0.5
	mover.add_child(_collider)
	add_child(mover)
	for info in ClassDB.class_get_signal_list(mover_class, true):
		mover.connect(info.name, _note.bind(info.name))
	_build()


## Sets the platform and the input for a tick.
func arrange(tick: int) -> void:
	place_platform(tick)
	_was_grounded = mover.is_grounded()
	mover.move_input = Vector2(1.0, 0.3 * sin(tick * 0.1))
	var held := false
	match situation:
		"stairs", "ramp":
			mover.move_input *= 1.0 if tick < 50 else -1.0
		"window":
			held = tick in range(5, 12) or tick in range(31, 36)
		"coyote":
			mover.move_input = Vector2.RIGHT
			held = tick in range(35, 42) or tick in range(70, 73) or tick > 90
		"crouch":
			mover.crouch_input = tick in range(3, 40)
		"tuck":
			held = tick in range(5, 30)
		"launch":
			if tick == 8:
				mover.launch(Vector3(-3.0, 6.0, 2.0), 0.4)
		"lift", "animated_lift":
			mover.move_input *= 0.3 if tick in range(20, 70) else 0.0
			held = tick in range(30, 34)
		"clutter", "turned_parent":
			var dice := hash([_seed, tick / 9])
			mover.move_input = Vector2.from_angle(dice % 628 / 100.0)
			held = dice % 3 == 0
			if mover is CharacterBody3D:
				mover.crouch_input = dice % 5 == 0
				mover.sprint_input = dice % 7 < 3
	mover.jump_input = held


func place_platform(tick: int) -> void:
	if platform:
		var shift := Vector3(sin(tick * 0.06), 0.4 * sin(tick * 0.09) - 0.25, 0.0)
		platform.transform = Transform3D(Basis(Vector3.UP, tick * 0.02), shift)
		platform.force_update_transform()


## All that can be seen of the tick that just ran, exactly.
func observe() -> PackedByteArray:
	var seen := [mover.global_transform, mover.velocity, mover.is_grounded(), _news]
	if mover is CharacterBody3D:
		seen.append([mover.is_on_floor(), _collider.shape.height, _collider.transform])
	_news = []
	return var_to_bytes(seen) + mover.capture_snapshot()


## Restores the snapshot from after `tick`, and returns what the next ticks show.
func resume(snapshot: PackedByteArray, tick: int, count: int) -> Array:
	place_platform(tick)
	mover.restore_snapshot(snapshot)
	var trace := []
	for next in range(tick + 1, mini(tick + 1 + count, LENGTH)):
		arrange(next)
		mover.step(DELTA)
		trace.append(observe())
	return trace


func _build() -> void:
	match situation:
		"stairs":
			for step in 8:
				_add_box(Vector3(8, 0.2, 8), Vector3(5.0 + 0.3 * step, 0.1 + 0.2 * step, 0))
		"ramp":
			_add_box(Vector3(4, 1, 8), Vector3(2.5, 0, 0), Vector3(0.1, 0, 0.45))
		"coyote":
			_add_box(Vector3(3.4, 1, 8), Vector3(-0.1, 0.5, 0))
			mover.position += Vector3(0.0 if mover is CharacterBody3D else 0.3, 1.0, 0.0)
		"crouch":
			_add_box(Vector3(1, 1, 8), Vector3(1.5, 1.7, 0))
		"tuck":
			mover.air_height_scale = 0.6
			_add_box(Vector3(4, 1.3, 8), Vector3(3.8, 0.65, 0))
		"lift", "animated_lift":
			var body := StaticBody3D.new() if situation == "lift" else AnimatableBody3D.new()
			platform = _add_box(Vector3(9, 0.5, 9), Vector3(0, -0.25, 0), Vector3.ZERO, body)
			platform.name = "Lift"
			mover.position.x = 1.0
			return
		"clutter", "turned_parent":
			_scatter()
			if situation == "turned_parent":
				transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(100.1, 7.3, -41.7))
	_add_box(Vector3(60, 1, 60), Vector3(0, -0.5, 0))


func _scatter() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = _seed
	for _each in 24:
		var at := Vector3.RIGHT.rotated(Vector3.UP, dice.randf() * TAU) * dice.randf_range(1.5, 4)
		var turn := Vector3(dice.randf_range(-0.5, 0.5), dice.randf() * TAU, 0)
		_add_box(Vector3(1.0, dice.randf_range(0.2, 1.4), 1.2), at, turn)


func _add_box(size: Vector3, at: Vector3, turn := Vector3.ZERO, body: PhysicsBody3D = null) -> Node:
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	collider.shape.size = size
	body = body if body else StaticBody3D.new()
	body.name = "Box%d" % get_child_count()
	body.add_child(collider)
	body.transform = Transform3D(Basis.from_euler(turn), at)
	add_child(body)
	return body


func _note(...values: Array) -> void:
	_news.append(values)
	happened[values.back()] = true
	if values.back() == "jumped" and not _was_grounded and mover.position.y > 0.6:
		happened["coyote"] = true
