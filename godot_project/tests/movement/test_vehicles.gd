extends "res://tests/movement/mover_case.gd"
## Jumping inside a closed car, whose walls are 10 cm thick.

## From the middle of its floor to a wall, and to the roof.
const HALF_WIDTH := 1.5
const HEIGHT := 3.0
const RUN_UP_TICKS := 60

var _car: AnimatableBody3D
var _velocity: Vector3


func test_a_jump_on_the_spot_lands_on_it_at_any_speed():
	for speed in [10.0, 40.0, 300.0]:
		var movers := await _set_off(Vector3.RIGHT * speed, Vector3.LEFT * 0.9)
		movers.map(func(mover): mover.jump_input = true)
		await _travel(movers, 70)
		for mover in movers:
			var spot := Vector3.LEFT * 0.9
			check_near(feet(mover) - _car.position, spot, 0.02, about(mover, speed))
		clear()


func test_a_jump_at_a_wall_keeps_the_speed_of_the_car():
	for speed in [10.0, 40.0]:
		for stick in [Vector2.RIGHT, Vector2.LEFT]:
			var movers := await _set_off(Vector3.RIGHT * speed, Vector3.ZERO)
			for mover in movers:
				mover.jump_input = true
				mover.move_input = stick
			await _travel(movers, 40)
			for mover in movers:
				var ahead: float = (mover.position.x - _car.position.x) * stick.x
				check(ahead > HALF_WIDTH - 0.55, about(mover, [speed, stick, ahead]))
			clear()


func test_a_body_that_takes_no_speed_along_is_swept_up_by_the_rear_wall():
	var movers := await _set_off(Vector3.RIGHT * 60.0, Vector3.LEFT)
	movers[1].platform_on_leave = CharacterBody3D.PLATFORM_ON_LEAVE_DO_NOTHING
	movers[1].jump_input = true
	await _travel(movers, 70)
	check_near(movers[1].position - _car.position, Vector3.LEFT * (HALF_WIDTH - 0.4), 0.01)


func test_a_jump_in_a_fast_lift_meets_the_roof_and_lands():
	for speed in [-18.0, 60.0]:
		var movers := await _set_off(Vector3.UP * speed, Vector3.ZERO)
		movers.map(func(mover): mover.jump_input = true)
		await _travel(movers, 70)
		for mover in movers:
			check_near(feet(mover), _car.position, 0.01, about(mover, speed))
		clear()


func test_a_snapshot_in_mid_jump_remembers_the_car():
	var movers := await _set_off(Vector3.RIGHT * 60.0, Vector3.LEFT * 0.9)
	movers.map(func(mover): mover.jump_input = true)
	await _travel(movers, 5)
	for mover in movers:
		var snapshot: PackedByteArray = mover.capture_snapshot()
		mover.teleport(Vector3.ZERO)
		mover.restore_snapshot(snapshot)
	await _travel(movers, 20)


## Builds the car, puts one of each mover in it, and gets it up to speed.
func _set_off(velocity: Vector3, place: Vector3) -> Array:
	_car = add_body(AnimatableBody3D.new(), Vector3(4, 0.1, 4), Vector3.DOWN * 0.05)
	for centre in [Vector3.LEFT, Vector3.RIGHT, Vector3.UP]:
		var collider := CollisionShape3D.new()
		collider.shape = BoxShape3D.new()
		collider.shape.size = Vector3.ONE * 4 - centre.abs() * 3.9
		collider.position = centre * (HALF_WIDTH + 0.05) + Vector3.UP * HEIGHT / 2
		_car.add_child(collider)
	var movers := MOVERS.map(add_mover.bind(place))
	await ticks(5)
	for tick in RUN_UP_TICKS + 5:
		_velocity = velocity * minf(float(tick) / RUN_UP_TICKS, 1.0)
		await _travel(movers, 1)
	return movers


func _travel(movers: Array, count: int):
	var inside := AABB(Vector3(-HALF_WIDTH, -0.01, -2), Vector3(2 * HALF_WIDTH, HEIGHT, 4))
	for _each in count:
		_car.position += _velocity * TICK
		await ticks()
		for mover in movers:
			var place := feet(mover) - _car.position
			check(inside.has_point(place), about(mover, [_velocity, place]))
