extends "res://bench/suite.gd"
## How the cost of a crowd of the kit's guards grows, as they all spot a player and give chase.

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const GUARD := preload("res://addons/lightfoot/kit/guard.tscn")
const COUNTS: Array[int] = [100, 1000]
const SPACING := 0.9
const ROUNDS := 3
const TICKS := 6
const CHASE_TICKS := 90
## The player runs from this far ahead of the crowd, in metres a tick, past a row of crates.
const HEAD_START := 12.0
const FLIGHT := Vector3(0.03, 0.0, -0.06)

var _load_time := 0.0


func run() -> void:
	if begin("a crowd spots the player"):
		await _compare("worst tick", _time_worst_tick)
	if begin("a load in a guard's signal"):
		await _compare("restore_level", _time_load)
	if begin("a crowd starts a chase"):
		await _compare_chases()


## Other work only adds time, so each cost is the least of its rounds.
func _compare(what: String, timer: Callable) -> void:
	var costs: Array[float] = [INF, INF]
	for _round in ROUNDS:
		for index in COUNTS.size():
			var level := _crowd(COUNTS[index])
			add_child(level)
			await _ticks(3)
			var cost: float = await timer.call(level)
			costs[index] = minf(costs[index], cost)
			level.free()
	for index in COUNTS.size():
		report("%s, %d guards" % [what, COUNTS[index]], costs[index] / 1000.0, "ms")
	at_most("ten times the guards", costs[1] / costs[0], 12.0)


func _compare_chases() -> void:
	var usual: Array[float] = []
	for count in COUNTS:
		var times: Array[float] = []
		times.resize(CHASE_TICKS)
		times.fill(INF)
		for _round in ROUNDS:
			await _time_chase(count, times)
		times.sort()
		usual.append(times[int(CHASE_TICKS / 2.0)])
		report("usual tick, %d guards" % count, usual[-1] / 1000.0, "ms")
		report("worst tick, %d guards" % count, times[-1] / 1000.0, "ms")
		if count == COUNTS[0]:
			at_most("worst tick against the usual one", times[-1] / usual[-1], 3.0)
	at_most("ten times the guards", usual[1] / usual[0], 12.0)


## Every round has the same ticks, so each of `times` is lowered to the least that its tick took.
func _time_chase(count: int, times: Array[float]) -> void:
	var level := _crowd(count)
	for index in 12:
		_add_box(level, Vector3(2.0, 0.6, 1.0), Vector3(index * 3.0 - 18.0, 0.3, -2.0))
	add_child(level)
	await _ticks(TICKS)
	var player: Node3D = level.get_node("Player")
	player.position = Vector3(0.0, 0.1, -HEAD_START)
	for tick in CHASE_TICKS:
		player.position += FLIGHT
		var start := Time.get_ticks_usec()
		await get_tree().physics_frame
		times[tick] = minf(times[tick], Time.get_ticks_usec() - start)
	level.free()


func _time_worst_tick(level: Node3D) -> float:
	_show_player(level)
	var worst := 0.0
	for _tick in TICKS:
		var start := Time.get_ticks_usec()
		await get_tree().physics_frame
		worst = maxf(worst, Time.get_ticks_usec() - start)
	return worst


## The first signal of the tick comes while all the others wait.
func _time_load(level: Node3D) -> float:
	var bytes := Lightfoot.capture_level(level)
	Lightfoot.player_spotted.connect(_load.bind(level, bytes).unbind(2), CONNECT_ONE_SHOT)
	_show_player(level)
	await _ticks(TICKS)
	return _load_time


func _load(level: Node3D, bytes: PackedByteArray) -> void:
	var start := Time.get_ticks_usec()
	Lightfoot.restore_level(level, bytes)
	_load_time = Time.get_ticks_usec() - start


func _show_player(level: Node3D) -> void:
	var player: Node3D = level.get_node("Player")
	player.position.y = 1.5


## They stand shoulder to shoulder and face the origin. The player waits high above it.
func _crowd(count: int) -> Node3D:
	var level := Node3D.new()
	_add_box(level, Vector3(200.0, 1.0, 200.0), Vector3.DOWN * 0.5)
	var player := Node3D.new()
	player.name = "Player"
	player.position.y = 1000.0
	player.add_to_group(&"player")
	level.add_child(player)
	var side := ceili(sqrt(count))
	for index in count:
		var place := Vector3(index % side - side / 2.0, 0.0, floori(float(index) / side) + 3.0)
		level.add_child(_guard_at(place * SPACING))
	return level


func _add_box(level: Node3D, size: Vector3, place: Vector3) -> void:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	var box := BoxShape3D.new()
	box.size = size
	collider.shape = box
	body.position = place
	body.add_child(collider)
	level.add_child(body)


func _guard_at(place: Vector3) -> Guard:
	var guard: Guard = GUARD.instantiate()
	guard.transform = Transform3D(Basis.looking_at(-place), place)
	var vision: GuardVision = guard.get_node("GuardVision")
	vision.view_distance = 60.0
	vision.time_to_spot_player = 0.04
	guard.get_node("Looks").set(&"cone_distance", 0.0)
	return guard


func _ticks(count: int) -> void:
	for _tick in count:
		await get_tree().physics_frame
