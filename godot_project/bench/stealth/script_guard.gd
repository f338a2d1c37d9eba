extends Node3D
## The guard that a careful GDScript programmer would write: typed, with cached targets and one
## reused query. It is the benchmark's yardstick, and the tests' second opinion.

signal sight_gained(player: Node3D)
signal sight_lost(player: Node3D)
signal player_spotted(player: Node3D)
signal player_lost(player: Node3D)

const ROUNDING := 1e-6

var view_distance := 5.0
var view_angle := 90.0
var time_to_spot_player := 0.5
var drain_rate := 1.0
## Turns red as a meter fills.
var spot_light: SpotLight3D

var _targets: Array[Target] = []
var _query := PhysicsRayQueryParameters3D.new()
var _min_cos: float
var _shown := 0.0


class Target:
	var body: PhysicsBody3D
	var aim: Node3D
	var excluded: Array[RID]
	var meter := 0.0
	var seen := false
	var spotted := false


func _ready() -> void:
	_min_cos = cos(deg_to_rad(view_angle / 2.0))
	_query.collision_mask = 1
	for body: PhysicsBody3D in get_tree().get_nodes_in_group("player"):
		var target := Target.new()
		target.body = body
		target.aim = body.get_child(0)
		target.excluded = [body.get_rid()]
		_targets.append(target)


func _physics_process(delta: float) -> void:
	var eye := global_position
	for target in _targets:
		var offset := target.aim.global_position - eye
		if offset.length_squared() <= view_distance * view_distance and _sees(target, eye, offset):
			_fill(target, delta)
		elif target.meter > 0.0:
			_drain(target, delta)
	if spot_light:
		_tint()


func _tint() -> void:
	var awareness := 0.0
	for target in _targets:
		awareness = maxf(awareness, target.meter)
	if awareness != _shown:
		_shown = awareness
		spot_light.light_color = Color.WHITE.lerp(Color.RED, awareness)


func _sees(target: Target, eye: Vector3, offset: Vector3) -> bool:
	if -global_basis.z.dot(offset.normalized()) < _min_cos:
		return false
	_query.from = eye
	_query.to = eye + offset
	_query.exclude = target.excluded
	return get_world_3d().direct_space_state.intersect_ray(_query).is_empty()


func _fill(target: Target, delta: float) -> void:
	target.meter = minf(target.meter + delta / time_to_spot_player, 1.0)
	if not target.seen:
		target.seen = true
		sight_gained.emit(target.body)
	if not target.spotted and target.meter >= 1.0 - ROUNDING:
		target.spotted = true
		player_spotted.emit(target.body)


func _drain(target: Target, delta: float) -> void:
	target.meter -= drain_rate * delta / time_to_spot_player
	if target.seen:
		target.seen = false
		sight_lost.emit(target.body)
	if target.meter <= ROUNDING:
		target.meter = 0.0
		if target.spotted:
			target.spotted = false
			player_lost.emit(target.body)
