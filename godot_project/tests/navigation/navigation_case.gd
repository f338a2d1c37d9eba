extends "res://tests/case.gd"
## The base of the navigator's tests. Places are in the space of `course`.

const Course := preload("res://tests/navigation/course.gd")
const ARRIVED := LightfootNavigator.STATUS_ARRIVED
const IDLE := LightfootNavigator.STATUS_IDLE
const MOVING := LightfootNavigator.STATUS_MOVING
const UNREACHABLE := LightfootNavigator.STATUS_UNREACHABLE

var course: Course


func before_each():
	new_course()


func new_course(degrees := 0.0, medium := Course.Medium.BOXES) -> void:
	if course:
		course.free()
	course = Course.new(degrees, medium)
	add_child(course)


func navigator_of(mover: Node) -> LightfootNavigator:
	return mover.get_node("Navigator")


func send(mover: Node3D, place: Vector3, near_enough := 0.3) -> void:
	navigator_of(mover).go_to(course.to_global(place), near_enough)


func time_to(mover: Node3D, place: Vector3) -> float:
	return navigator_of(mover).get_travel_time(course.to_global(place))


## Sends it, and waits for the end. Returns its `status`, `seconds`, `path` and `moves`.
func travel(mover: Node3D, place: Vector3, limit := 20.0) -> Dictionary:
	send(mover, place)
	return await follow(mover, limit)


func follow(mover: Node3D, limit := 20.0) -> Dictionary:
	var navigator := navigator_of(mover)
	var trip := {path = [], moves = []}
	var note := func(kind: StringName): trip.moves.append(String(kind))
	navigator.move_started.connect(note)
	while navigator.status == MOVING and trip.path.size() < limit * Engine.physics_ticks_per_second:
		await ticks()
		trip.path.append(mover.position)
	navigator.move_started.disconnect(note)
	trip.status = navigator.status
	trip.seconds = float(trip.path.size()) / Engine.physics_ticks_per_second
	return trip


## As `travel`, and checks that it gets there.
func arrive(mover: Node3D, place: Vector3, about := "", limit := 20.0) -> Dictionary:
	var trip := await travel(mover, place, limit)
	var story := "%s to %s: at %s after %s" % [about, place, mover.position, trip.moves]
	if check_eq(trip.status, ARRIVED, story) and mover is CharacterBody3D:
		check_near(mover.position, place, 0.31, story)
	return trip


## Whether `holds` comes true within this many ticks.
func until(holds: Callable, limit := 600) -> bool:
	for _each in limit:
		if holds.call():
			return true
		await ticks()
	return check(false, "it never came about")


## The least and the greatest of each coordinate.
func extent(trip: Dictionary) -> AABB:
	var box := AABB(trip.path[0], Vector3.ZERO)
	for point in trip.path:
		box = box.expand(point)
	return box
