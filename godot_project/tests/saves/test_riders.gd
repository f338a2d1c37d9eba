extends "save_case.gd"
## A load puts a platform and its rider back together, for any platform and at any moment.

## It saves its pose.
const POSED := """var speed := Vector3.ZERO
func _physics_process(delta):
	if speed:
		position += speed * delta
func capture_state(): return {pose = global_transform, speed = speed}
func restore_state(state):
	global_transform = state.pose
	speed = state.speed"""
## It saves only its clock.
const TIMED := """var time := 0.0
func _physics_process(delta):
	time += delta
	position = Vector3(2, 0.5, 0) * time + Vector3.UP * 5.0
func capture_state(): return {time = time}
func restore_state(state): time = state.time"""


func test_a_rider_is_where_it_was_on_any_kind_of_platform():
	for platform_class in ["AnimatableBody3D", "StaticBody3D", "CharacterBody3D"]:
		for distance in [0.2, 1.7, 9.0]:
			open_level()
			var ferry := _add_ferry(platform_class, POSED)
			var rider := _add_rider("VariableJumpBody")
			await ticks(5)
			var bytes := save()
			ferry.speed = Vector3(1, 0.1, 0) * distance * 4.0
			await ticks(15)
			await get_tree().process_frame
			var signals := watch(rider)
			check_loads(bytes)
			var about := "%s, %s m" % [platform_class, distance]
			check_near(ferry.position, Vector3.UP * 5.0, 1e-5, about)
			check(rider.is_on_floor(), about)
			for _each in 5:
				await ticks()
				check_near(rider.position, Vector3.UP * 5.0, 0.002, about)
			check_eq(signals.names(), [], about)


func test_a_ride_goes_on_as_it_would_have_here_and_in_a_new_build():
	for kind in MOVERS:
		for source in [POSED, TIMED]:
			open_level()
			_add_ferry("AnimatableBody3D", source).set("speed", Vector3(2, 0.5, 0))
			var rider := _add_rider(kind)
			await ticks(20)
			await get_tree().process_frame
			var bytes := save()
			var ride := await _trace(rider)
			for is_new_build in [false, true]:
				if is_new_build:
					open_level()
					_add_ferry("AnimatableBody3D", source)
					rider = _add_rider(kind)
				await get_tree().process_frame
				check_loads(bytes)
				var again := await _trace(rider)
				for index in ride.size():
					check_near(again[index], ride[index], 0.001, "%s, tick %d" % [kind, index])


func test_a_load_in_a_pause_or_within_a_tick_keeps_the_riders_seat():
	var ferry := _add_ferry("AnimatableBody3D", TIMED)
	var rider := _add_rider("DoubleJumpCharacter")
	await ticks(20)
	var seat := ferry.to_local(rider.global_position)
	var bytes := save()
	for moment in ["pause", "start of a tick", "end of a tick"]:
		await ticks(30)
		get_tree().paused = moment == "pause"
		if moment == "start of a tick":
			await get_tree().physics_frame
		check_loads(bytes)
		if moment == "pause":
			await ticks(5)
			get_tree().paused = false
		for _each in 5:
			await ticks()
			check_near(ferry.to_local(rider.global_position), seat, 0.002, moment)


func test_a_refusal_leaves_the_ride_as_it_was():
	var ferry := _add_ferry("AnimatableBody3D", POSED)
	var rider := _add_rider("VariableJumpBody")
	add_saved(Node.new(), "func capture_state(): return {}\nfunc restore_state(_it): return false")
	await ticks(5)
	var bytes := save()
	ferry.speed = Vector3.RIGHT * 3.0
	await ticks(30)
	var place := rider.position
	check_refused(bytes, "refused its saved state")
	await ticks(10)
	check_near(rider.position, place + Vector3.RIGHT * 0.5, 0.002)


## Its deck is 5 m up, and it has no name.
func _add_ferry(platform_class: String, source: String) -> Node3D:
	var ferry: Node3D = ClassDB.instantiate(platform_class)
	ferry.position.y = 5.0
	var collider := put(CollisionShape3D.new(), "", ferry)
	collider.shape = BoxShape3D.new()
	collider.shape.size = Vector3(3, 0.4, 3)
	collider.position.y = -0.2
	return add_saved(ferry, source, "")


func _add_rider(kind: String) -> Node3D:
	return put(add_mover(kind, Vector3.UP * 5.0), "Rider")


func _trace(rider: Node3D) -> Array:
	var places := []
	for _each in 25:
		await ticks()
		places.append(rider.position)
	return places
