extends "res://bench/suite.gd"
## The route finder. Steps are counted, so only the time of a step differs from run to run.

const Terraces := preload("terraces.gd")
const TICK := 1.0 / 60.0
const TURNS := 5
const BARE_STEPS := 20_000


func run() -> void:
	# Memory comes first, since a process keeps what it has once had.
	if begin("ten times the floor"):
		await _measure_growth()
	if begin("more floor than a search holds"):
		var found := await _search({level = _hall(600.0), goals = ["Exit"], time_limit = 3600.0})
		report("steps", found.steps)
		at_most("memory", _peak_megabytes(), 500.0, "MB")
	for kind: String in ["boxes", "meshes"]:
		if begin("a step of the search, on " + kind):
			await _measure_step(kind == "meshes")
	if begin("two threads"):
		await _measure_threads()
	if begin("ten times the coins"):
		await _measure_coins()
	if begin("traps in a house"):
		var house: PackedScene = load("res://bench/routes/house.tscn")
		var options := {level = house, goals = ["Exit"], traps = true}
		var found := await _search(options)
		at_most("steps", found.steps if found.exhausted else INF, 100_000_000, "")
		report("time", found.usec / 1e6, "s")


func _measure_growth() -> void:
	await _search({level = _hall(5.0), goals = ["Exit"]})
	var before := _peak_megabytes()
	var small := await _search({level = _hall(sqrt(1000.0)), goals = ["Exit"]})
	var small_memory := _peak_megabytes() - before
	var large := await _search({level = _hall(100.0), goals = ["Exit"]})
	report("steps on 1,000 m²", small.steps)
	at_most("steps on 10,000 m² / those", float(large.steps) / small.steps, 12.0)
	at_most("time on 10,000 m² / that on 1,000", float(large.usec) / small.usec, 12.0)
	report("memory for 1,000 m²", small_memory, "MB")
	at_most("memory for 10,000 m² / that", (_peak_megabytes() - before) / small_memory, 12.0)


## A script that calls `step`, against a step of the search with all that it takes to choose it.
func _measure_step(of_meshes: bool) -> void:
	var ratios: Array[float] = []
	for _turn in TURNS:
		var bare := await _time_bare_steps(of_meshes)
		ratios.append(bare / await _time_search_steps(of_meshes, 1))
	ratios.sort()
	at_least("step() / a step of the search", ratios[TURNS >> 1], 12.0)


func _measure_threads() -> void:
	var ratios: Array[float] = []
	for _turn in TURNS:
		var one := await _time_search_steps(false, 1)
		ratios.append(one / await _time_search_steps(false, 2))
	ratios.sort()
	at_least("one thread / two", ratios[TURNS >> 1], 1.6)


func _measure_coins() -> void:
	var few := await _search({level = _hall(20.0, 10), goals = ["Exit"]})
	var many := await _search({level = _hall(20.0, 100), goals = ["Exit"]})
	at_most("time with 100 coins / with 10", float(many.usec) / few.usec, 12.0)


## In microseconds a step. The time to load and to record the level is left out, as that of a
## search with few steps.
func _time_search_steps(of_meshes: bool, threads: int) -> float:
	var options := {level = _terraces(of_meshes), goals = ["Exit"], patience = 4.0}
	options.threads = threads
	var few := await _search(options.merged({step_limit = 1000}))
	var all := await _search(options)
	return float(all.usec - few.usec) / (all.steps - few.steps)


## In microseconds a step, for a mover that runs and jumps in a circle.
func _time_bare_steps(of_meshes: bool) -> float:
	var level := _terraces(of_meshes).instantiate()
	add_child(level)
	var body: VariableJumpBody = level.get_node(^"Player")
	body.auto_step = false
	body.use_input_actions = false
	await get_tree().physics_frame
	var start := Time.get_ticks_usec()
	for step in BARE_STEPS:
		if step % 8 == 0:
			body.move_input = Vector2.from_angle(step * 0.05)
			body.jump_input = step % 128 < 32
		body.step(TICK)
	var elapsed := Time.get_ticks_usec() - start
	level.free()
	return float(elapsed) / BARE_STEPS


func _terraces(of_meshes: bool) -> PackedScene:
	var level := Terraces.new()
	level.of_meshes = of_meshes
	level.is_sealed = true
	return _packed(level)


func _search(options: Dictionary) -> Dictionary:
	var finder := LightfootRouteFinder.new()
	for key: StringName in options:
		finder.set(key, options[key])
	add_child(finder)
	var start := Time.get_ticks_usec()
	finder.find()
	var found: Dictionary = await finder.finished
	found.usec = Time.get_ticks_usec() - start
	finder.queue_free()
	return found


## A square floor in two halves, with a goal too high above it: all of it has to be searched.
func _hall(width: float, coins := 0) -> PackedScene:
	var level := Node3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	var player := _put(VariableJumpBody.new(), level, Vector3.ZERO)
	player.name = "Player"
	_put_shape(capsule, player, Vector3.UP * 0.9)
	_put(Marker3D.new(), level, Vector3.UP * 30.0).name = "Exit"
	var half := BoxShape3D.new()
	half.size = Vector3(width / 2.0, 1.0, width)
	var ground := _put(StaticBody3D.new(), level, Vector3.DOWN * 0.5)
	for side: float in [-1.0, 1.0]:
		_put_shape(half, ground, Vector3.RIGHT * side * width / 4.0)
	for index in coins:
		var way := Vector3.RIGHT.rotated(Vector3.UP, index * 2.4) * sqrt((index + 1.0) / coins)
		var coin := _put(Area3D.new(), level, way * width * 0.45 + Vector3.UP)
		_put_shape(SphereShape3D.new(), coin, Vector3.ZERO)
		coin.set_script(preload("coin.gd"))
	return _packed(level)


func _packed(level: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	return scene


func _put(node: Node3D, parent: Node, at: Vector3) -> Node3D:
	node.position = at
	parent.add_child(node, true)
	node.owner = parent.owner if parent.owner else parent
	return node


func _put_shape(shape: Shape3D, body: Node, at: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	_put(collider, body, at)


## The most that the process has held. Only Linux tells it.
func _peak_megabytes() -> float:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := status.get_line() if status else ""
	while line and not line.begins_with("VmHWM:"):
		line = status.get_line()
	return line.to_int() / 1024.0 if line else NAN
