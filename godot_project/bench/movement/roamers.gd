extends Node3D
## Characters that run about a level, turn every second and jump every two. They pass through each
## other.

const COUNT := 60
const TURN_PERIOD := 60
const JUMP_PERIOD := 120
const JUMP_HELD := 30

var _characters: Array[CharacterBody3D] = []
var _random := RandomNumberGenerator.new()
var _tick := 0


## `make` returns one character, or null for a control with none. They start anywhere in `area`.
func _init(make: Callable, area: AABB) -> void:
	process_physics_priority = -2
	_random.seed = 1
	for _each in COUNT:
		var character: CharacterBody3D = make.call()
		if character == null:
			return
		var share := Vector3(_random.randf(), _random.randf(), _random.randf())
		character.position = area.position + area.size * share
		character.collision_layer = 2
		_characters.append(character)
		add_child(character)


func _physics_process(_delta: float) -> void:
	_tick += 1
	for index in _characters.size():
		if (_tick + index * 7) % TURN_PERIOD == 0:
			_characters[index].set("move_input", Vector2.from_angle(_random.randf() * TAU))
		var beat := (_tick + index * 11) % JUMP_PERIOD
		if beat == 0 or beat == JUMP_HELD:
			_characters[index].set("jump_input", beat == 0)
