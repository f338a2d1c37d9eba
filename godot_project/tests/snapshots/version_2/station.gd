extends Node3D
## One mover with every built-in and a scripted ability, at a place that takes one of them.
## Stored fixtures were made in it, so its names, shapes and input stay as they are.

const CLASSES := ["DoubleJumpCharacter", "VariableJumpBody", "ArcJumpMover"]
const ABILITIES := ["Dash", "WallJump", "LedgeGrab", "Climb", "Swim", "AirControl"]
## For each place: the height of the feet at the start, and the ability that it takes.
const PLACES := {
	"dash": [0.0, "Dash"],
	"spring": [0.0, "AirControl"],
	"wall": [9.0, "WallJump"],
	"ledge": [5.5, "LedgeGrab"],
	"mantle": [5.5, "LedgeGrab"],
	"ladder": [0.0, "Climb"],
	"water": [5.0, "Swim"],
	"glide": [4.0, "Glide"],
	"nameless": [0.0, ""],
}
const LENGTH := 80
const DELTA := 1.0 / 60.0
const GLIDE := """extends LightfootAbility
var fuel := 2.0
var title := &"none"
var marks: Array[Vector3] = []
var times: Dictionary[String, float] = {}
var trail := PackedFloat32Array()
var mixed := {curve = Curve.new()}
var beacon: Node3D
var beacons: Array[Node3D] = []
func _step(motion):
	if not pressed:
		stop()
		return
	if is_just_pressed():
		start()
		title = &"gliding"
		beacon = get_node("../../Beacon")
		beacons.append(beacon)
		marks.append(aim)
		times["start"] = 0.5
		trail.append(0.25)
		mixed.list = [1, "two", null, Color.RED]
	fuel -= motion.delta
	motion.max_fall_speed = 1.0
"""
const HASTE := """extends LightfootAbility
var steps := 0
func _step(motion):
	steps += int(pressed)
	motion.speed_scale *= 1.5 if pressed else 1.0
"""

var mover: Node3D
var place: String
## Only at "nameless". It has no name but the one that Godot makes up.
var haste: LightfootAbility


func _init(mover_class: String, a_place: String) -> void:
	name = "Station"
	place = a_place
	mover = ClassDB.instantiate(mover_class)
	mover.auto_step = false
	mover.use_input_actions = false
	mover.walk_speed = 3.0
	mover.position.y = PLACES[place][0]
	if mover is CharacterBody3D:
		var collider := _add(mover, "Shape", CollisionShape3D.new())
		collider.shape = CapsuleShape3D.new()
		collider.shape.radius = 0.4
		collider.shape.height = 1.8
		collider.position.y = 0.9
	else:
		mover.position.y += 0.5
	for ability: String in ABILITIES:
		_add(mover, ability, ClassDB.instantiate("Lightfoot" + ability))
	_add(mover, "Glide", _scripted(GLIDE))
	_add(self, "Mover", mover)
	_add(self, "Beacon", Node3D.new())
	_build()


## Plays the ticks from `first` to just before `end`.
func run(first: int, end: int) -> void:
	for tick in range(first, end):
		mover.move_input = Vector2.UP
		mover.jump_input = place in ["wall", "mantle"] and tick >= 50
		mover.get_node("Dash").pressed = place == "dash" and tick == 10
		if place == "glide":
			mover.get_node("Glide").aim = Vector3.LEFT
			mover.get_node("Glide").pressed = tick >= 5
			if tick == 20:
				mover.rotation.y = 0.5
		elif haste:
			haste.pressed = tick >= 3
		mover.step(DELTA)


func _build() -> void:
	_fill(StaticBody3D.new(), "Floor", Vector3(-20, -1, -20), Vector3(20, 0, 20))
	match place:
		"spring":
			var spring := _fill(
				LightfootZone.new(), "Spring", Vector3(-1, 0, -9), Vector3(1, 1, -1.02)
			)
			spring.launch_velocity = Vector3.UP * 8.0
		"wall":
			_fill(StaticBody3D.new(), "Wall", Vector3(-5, 0, -5), Vector3(5, 30, -0.6))
		"ledge", "mantle", "ladder":
			_fill(StaticBody3D.new(), "Cliff", Vector3(-5, 0, -9), Vector3(5, 6, -0.6))
		"water":
			_fill(LightfootZone.new(), "Lake", Vector3(-9, 0, -9), Vector3(9, 5, 9)).water = true
		"nameless":
			haste = _scripted(HASTE)
			mover.add_child(haste)
	if place == "ladder":
		var ladder := _fill(
			LightfootZone.new(), "Ladder", Vector3(-1, 0, -0.6), Vector3(1, 6, -0.4)
		)
		ladder.climbable = true


func _fill(body: Node3D, title: String, from: Vector3, to: Vector3) -> Node3D:
	body.position = (from + to) / 2.0
	var collider := _add(body, "Shape", CollisionShape3D.new())
	collider.shape = BoxShape3D.new()
	collider.shape.size = to - from
	return _add(self, title, body)


static func _add(parent: Node, title: String, child: Node) -> Node:
	child.name = title
	parent.add_child(child)
	return child


static func _scripted(source: String) -> LightfootAbility:
	var script := GDScript.new()
	script.source_code = source
	script.reload()
	return script.new()
