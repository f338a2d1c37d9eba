extends "res://tests/kit/kit_case.gd"

var _player: DoubleJumpCharacter
var _camera: Camera3D


func before_each():
	await super()
	_player = yard.add("player")
	_player.use_input_actions = false
	_camera = _player.get_node("FollowCamera/Arm/Camera")
	await ticks(5)


## Whether his middle or his head is in the picture, with nothing in front of it.
func _is_shown() -> bool:
	var shape: CollisionShape3D = _player.get_node("Shape")
	for rise in [0.0, shape.shape.height / 2.0]:
		var point: Vector3 = shape.global_position + Vector3.UP * rise
		var ray := PhysicsRayQueryParameters3D.create(_camera.global_position, point)
		ray.exclude = [_player.get_rid()]
		ray.hit_from_inside = true
		var is_clear := get_world_3d().direct_space_state.intersect_ray(ray).is_empty()
		if is_clear and _camera.is_position_in_frustum(point):
			return true
	return false


func _check_shown_for(count: int, about: String) -> void:
	for _each in count:
		await ticks()
		if not check(_is_shown(), "%s, at %s" % [about, _player.position]):
			return


func test_in_the_open_it_is_where_the_scene_has_it():
	await ticks(60)
	var back := Vector3.BACK.rotated(Vector3.RIGHT, deg_to_rad(-21.0))
	check_near(_camera.global_position, Vector3.UP * 1.6 + back * 6.5, 0.01)
	check_near(_camera.global_basis.z, back, 0.001)


func test_it_follows_him_into_a_crawlway_and_keeps_its_distance():
	for ceiling in [2.2, 1.1, 0.95]:
		var roof := yard.add_block(Vector3(6, 0.2, 16), Vector3(0, ceiling + 0.1, -10))
		_player.teleport(Vector3.ZERO)
		_player.crouch_input = true
		_player.steer(Vector3.FORWARD)
		await _check_shown_for(220, "under %s m" % ceiling)
		check(_player.position.z < -6.0, "he is well inside")
		check(_camera.global_position.distance_to(_player.position) > 2.5, str(ceiling))
		roof.free()


func test_it_keeps_him_through_a_jump_at_a_ceiling_and_a_long_fall():
	yard.add_block(Vector3(8, 0.2, 8), Vector3(0, 2.1, 0))
	_player.jump_input = true
	await _check_shown_for(50, "under a ceiling")
	_player.teleport(Vector3(0, 0, -19))
	_player.steer(Vector3.FORWARD)
	await _check_shown_for(200, "off the edge")
	check(_player.position.y < -40.0)


func test_it_is_there_at_once_after_a_teleport_a_restore_or_a_load():
	yard.add_block(Vector3(6, 12, 6), Vector3(12, 6, 0))
	await ticks(60)
	var offset := _camera.global_position - _player.position
	var snapshot := _player.capture_snapshot()
	var save := Lightfoot.capture_level(yard)
	var moves := [
		_player.teleport.bind(Vector3(12, 12, 0)),
		_player.restore_snapshot.bind(snapshot),
		_player.teleport.bind(Vector3(2, 0, 0)),
		_player.set_position.bind(Vector3(-15, 0, 9)),
		Lightfoot.restore_level.bind(yard, save),
	]
	for move: Callable in moves:
		move.call()
		await ticks(2)
		check_near(_camera.global_position - _player.position, offset, 0.05, move.get_method())
		await _check_shown_for(10, move.get_method())


func test_a_load_in_a_crawlway_shows_him_and_keeps_the_pitch():
	yard.add_block(Vector3(6, 0.2, 16), Vector3(10, 1.2, 0))
	var pitch: float = _player.camera.capture_state().pitch
	_player.crouch_input = true
	await ticks(5)
	_player.teleport(Vector3(10, 0, 0))
	await ticks(30)
	var save := Lightfoot.capture_level(yard)
	_player.teleport(Vector3.ZERO)
	_player.crouch_input = false
	await ticks(30)
	check_eq(Lightfoot.restore_level(yard, save), OK)
	await _check_shown_for(10, "after the load")
	check_eq(_player.camera.capture_state().pitch, pitch)
