extends "res://bench/suite.gd"
## What LightfootNavigator and LightfootLinks cost, and how that grows.

const AgentWalker := preload("agent_walker.gd")
const Yard := preload("yard.gd")
const GUARD := preload("res://addons/lightfoot/kit/guard.tscn")
const SAMPLE := preload("res://game/level/castle.tscn")
## The roof of one, in a yard with an odd number of blocks.
const SHED := Vector3(2.0, 2.0, -2.0)
const REPEATS := 3
## Long enough for all that is found ahead of need.
const SETTLING_TICKS := 240
const CHASE_TICKS := 120


func run() -> void:
	# It comes first, since a process keeps what it has once had.
	if begin("memory") and OS.get_name() == "Linux":
		await _compare_memory()
	if begin("100 movers that walk to and fro"):
		await _compare_steering()
	if begin("the sample's links"):
		await _compare_baking()
	if begin("ten times the level"):
		await _compare_sizes("links of %d blocks", [16, 169], _find_links)
	if begin("ten times the guards"):
		await _compare_sizes("a tick of %d guards", [30, 300], _run_crowd)
	if begin("100 guards start a chase"):
		var ratios: Array[float] = []
		for _each in REPEATS:
			var times := await _time_chase(100, false)
			ratios.append(times.max() / _median(times))
		at_most("worst tick / usual tick", ratios.min(), 3.0)


func _compare_steering() -> void:
	var yard := Yard.new(25)
	add_child(yard)
	yard.bake()
	# It keeps the mesh and the links while the crowds take turns in the tree.
	yard.add_child(_with_navigator(yard.place(120)))
	await _ticks(SETTLING_TICKS)
	var crowds := {"script and agent": Node3D.new(), "navigator": Node3D.new()}
	for index in 100:
		var ends: Array[Vector3] = [yard.place(index), yard.place(191 - index * 7 % 40)]
		var theirs := AgentWalker.new()
		theirs.ends = ends.duplicate()
		var ours := _with_navigator(ends[0])
		var navigator: LightfootNavigator = ours.get_child(-1)
		var turn := func() -> void:
			ends.reverse()
			navigator.go_to(ends[0])
		navigator.arrived.connect(turn)
		turn.call()
		(crowds["script and agent"] as Node).add_child(Yard.make_mover(theirs, theirs.ends[0]))
		(crowds["navigator"] as Node).add_child(ours)
	warm_up_ticks = 10
	round_ticks = 30
	var cost := await time_own_work(crowds, 12)
	at_most("navigator / script and agent", cost["navigator"] / cost["script and agent"], 1.0)
	yard.free()


## The first search also reads the level, and bakes the guard's own mesh. The second has those.
func _compare_baking() -> void:
	var least := Vector3.INF
	for _each in REPEATS:
		var level: NavigationRegion3D = SAMPLE.instantiate()
		level.process_mode = PROCESS_MODE_DISABLED
		for body: CollisionObject3D in level.find_children("*", "CollisionObject3D", true, false):
			body.disable_mode = CollisionObject3D.DISABLE_MODE_KEEP_ACTIVE
		add_child(level)
		await _ticks(3)
		var mesh: NavigationMesh = level.navigation_mesh.duplicate()
		var start := Time.get_ticks_usec()
		var source := NavigationMeshSourceGeometryData3D.new()
		NavigationServer3D.parse_source_geometry_data(mesh, source, level)
		NavigationServer3D.bake_from_source_geometry_data(mesh, source)
		var baking := Time.get_ticks_usec() - start
		var guard: Node3D = GUARD.instantiate()
		guard.disable_mode = CollisionObject3D.DISABLE_MODE_KEEP_ACTIVE
		level.add_child(guard)
		least = least.min(Vector3(baking, _time_links(guard), _time_links(guard, 1.51)))
		level.free()
	report("baking its mesh", least.x / 1000.0, "ms")
	report("finding its links", least.y / 1000.0, "ms")
	report("the same, on a mesh that is ready", least.z / 1000.0, "ms")
	at_most("links / mesh", least.y / least.x, 5.0)


## `timer` gives microseconds. The goal is for ten times the size.
func _compare_sizes(label: String, sizes: Array[int], timer: Callable) -> void:
	var costs: Array[float] = [INF, INF]
	for index in sizes.size():
		for _each in REPEATS:
			costs[index] = minf(costs[index], await timer.call(sizes[index]))
		report(label % sizes[index], costs[index] / 1000.0, "ms")
	at_most("time", costs[1] / costs[0] * 10.0 * sizes[0] / sizes[1], 12.0)


## Each level has a world of its own, and stays until the end. The first pays for the code.
func _compare_memory() -> void:
	var kilobytes: Array[float] = []
	for size: Vector2i in [
		Vector2i(9, 1), Vector2i(36, 1), Vector2i(361, 1), Vector2i(49, 30), Vector2i(49, 300)
	]:
		var world := SubViewport.new()
		world.own_world_3d = true
		var yard := Yard.new(size.x)
		world.add_child(yard)
		add_child(world)
		var movers: Array[Node3D] = []
		for index in size.y:
			movers.append(Yard.make_mover(VariableJumpBody.new(), yard.place(index)))
			yard.add_child(movers[-1])
		await _ticks(3)
		var before := _resident_kilobytes()
		for mover in movers:
			var navigator := LightfootNavigator.new()
			mover.add_child(navigator)
			navigator.go_to(SHED)
		await _ticks(30)
		_time_links(movers[0])
		kilobytes.append(_resident_kilobytes() - before)
		report("%d blocks, %d movers" % [size.x, size.y], kilobytes[-1], "KB")
	at_most("ten times the level", kilobytes[2] / kilobytes[1], 12.0)
	at_most("ten times the movers", kilobytes[4] / kilobytes[3], 12.0)
	for world in get_children():
		world.free()


func _find_links(blocks: int) -> float:
	var yard := Yard.new(blocks)
	var mover := Yard.make_mover(VariableJumpBody.new(), yard.place(0))
	yard.add_child(mover)
	add_child(yard)
	await _ticks(2)
	var cost := _time_links(mover)
	yard.free()
	return cost


func _run_crowd(count: int) -> float:
	return _median(await _time_chase(count, true))


func _time_links(mover: Node3D, spacing := 1.5) -> float:
	var links := LightfootLinks.new()
	links.mover = mover
	links.spacing = spacing
	mover.add_sibling(links)
	var start := Time.get_ticks_usec()
	links.get_links()
	return Time.get_ticks_usec() - start


## The microseconds of each tick, from the one in which all are alerted to a place on a shed.
func _time_chase(count: int, is_roomy: bool) -> Array[float]:
	var yard := Yard.new(49 if is_roomy else 25)
	var visions: Array[GuardVision] = []
	for index in count:
		var guard: Node3D = GUARD.instantiate()
		guard.position = yard.place(index * (400 if is_roomy else 190) / count)
		guard.get_node("Looks").set(&"cone_distance", 0.0)
		visions.append(guard.get_node("GuardVision"))
		yard.add_child(guard)
	var player := Node3D.new()
	player.position.y = 1000.0
	player.add_to_group(&"player")
	yard.add_child(player)
	add_child(yard)
	await _ticks(SETTLING_TICKS)
	for vision in visions:
		vision.raise_alert(SHED)
	var times: Array[float] = []
	for _tick in CHASE_TICKS:
		var start := Time.get_ticks_usec()
		await get_tree().physics_frame
		times.append(Time.get_ticks_usec() - start)
	yard.free()
	return times


func _with_navigator(place: Vector3) -> VariableJumpBody:
	var mover := Yard.make_mover(VariableJumpBody.new(), place)
	mover.add_child(LightfootNavigator.new())
	return mover


func _resident_kilobytes() -> float:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")
	return pages[1].to_float() * 4.0


func _median(times: Array[float]) -> float:
	var sorted := times.duplicate()
	sorted.sort()
	return sorted[sorted.size() >> 1]


func _ticks(count: int) -> void:
	for _tick in count:
		await get_tree().physics_frame
