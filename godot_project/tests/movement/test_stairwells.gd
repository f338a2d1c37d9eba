extends "res://tests/movement/mover_case.gd"
## Stairs under a ceiling that slopes with them. Headroom is measured above the edges.

const RISERS := 12
const WALK := 4.0


func test_a_capsule_stoops_through_where_it_cannot_stand_flush():
	await in_every_build(_roomy_enough)


func _roomy_enough():
	for flight in [[0.2, 0.3, 2.1], [0.18, 0.28, 2.05], [0.25, 0.25, 2.2]]:
		await _add_stairwell(flight[0], flight[1], flight[2])
		for speed in [0.5, 1.5, 5.0]:
			var mover := add_driven(BODIES[1], Vector3(-1, 0, 0), {"walk_speed": speed})
			var what := about(mover, [flight, speed])
			check(_walk(mover, Vector2.RIGHT) > 0.9 * WALK, what)
			check(_walk(mover, Vector2.LEFT) > 0.85 * WALK, what)
		clear()


func test_it_stops_on_its_feet_where_it_does_not_fit_and_can_go_back():
	await in_every_build(_too_low)


func _too_low():
	for headroom in [1.9, 1.95, 2.1]:
		await _add_stairwell(0.25, 0.25, headroom)
		for speed in [0.5, 1.5, 5.0]:
			var mover := add_driven(BODIES[1], Vector3(-1, 0, 0), {"walk_speed": speed})
			var what := about(mover, [headroom, speed])
			check(_walk(mover, Vector2.RIGHT) < 0.5 * WALK, what)
			check(_walk(mover, Vector2.LEFT) > 0.9 * WALK, what)
		clear()


func _add_stairwell(riser: float, tread: float, headroom: float):
	add_ground()
	add_stairs(RISERS, riser, tread)
	var run := Vector3(tread, riser, 0) * RISERS
	var slope := atan2(riser, tread)
	var centre := run / 2.0 + Vector3.UP * (riser + headroom + 0.1 / cos(slope))
	add_block(Vector3(run.length(), 0.2, 10), centre, Vector3(0, 0, rad_to_deg(slope)))
	await ticks()


## Walks for as long as `WALK` takes on the flat, and returns how far it got.
func _walk(mover: Node3D, heading: Vector2) -> float:
	var start := mover.position.x
	mover.move_input = heading
	for _each in roundi(WALK / mover.walk_speed / TICK):
		drive(mover, 1)
		if not check(mover.is_grounded(), about(mover, ["left the ground", mover.position])):
			break
	return (mover.position.x - start) * heading.x
