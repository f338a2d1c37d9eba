extends Node3D
## The base of a benchmark suite, `bench/<suite>/bench.gd`, which overrides `run()`:
##
##   if begin("flat ground, 200 characters"):
##       var cost := await time_ticks({"control": empty(), "script": theirs(), "ours": ours()})
##       at_most("ours / script", net(cost, "ours") / net(cost, "script"), 1.1)
##
## Contenders take turns in short rounds, so that they all meet the same load on the machine. A
## cost is the lower quartile of the rounds' means: other work only ever adds time to a round.

const Stopwatch := preload("res://bench/stopwatch.gd")

## Set these before a timing. Each contender runs `rounds * (warm_up_ticks + round_ticks)` ticks.
var rounds := 24
var warm_up_ticks := 3
var round_ticks := 15

var case_filter := ""
## Every figure so far, as it goes into the result file.
var rows: Array[Dictionary] = []

var _case := ""


func run() -> void:
	push_error("A suite must override run().")
	await get_tree().physics_frame


## Starts a case, and returns false if the command's filter leaves it out.
func begin(case_name: String) -> bool:
	if case_filter and not case_name.contains(case_filter):
		return false
	_case = case_name
	print("\n", case_name)
	return true


## Takes a name for each of some nodes that are not in the tree, and returns each one's cost in
## microseconds a tick. That is the whole frame, the physics server's step included. Only one is
## in the tree at a time, so it enters and leaves once a round. They are freed at the end.
func time_ticks(contenders: Dictionary) -> Dictionary[String, float]:
	var costs := await _take_turns(contenders, _time_round_of_ticks, "µs/tick")
	for node: Node in contenders.values():
		node.free()
	return costs


## Like `time_ticks`, but for the nodes' own work alone, without the physics server's step. The
## machine's speed drifts, so a cost is the contender's median share of a round, in a quick round.
func time_own_work(scenes: Dictionary, round_count := rounds) -> Dictionary[String, float]:
	var shares: Dictionary[String, Array] = {}
	var totals: Array[float] = []
	for _round in round_count:
		var times: Dictionary[String, float] = {}
		var total := 0.0
		for contender: String in scenes:
			times[contender] = await _time_median_tick(scenes[contender])
			total += times[contender]
		totals.append(total)
		for contender in times:
			shares.get_or_add(contender, []).append(times[contender] / total)
	totals.sort()
	var costs: Dictionary[String, float] = {}
	for contender: String in scenes:
		shares[contender].sort()
		costs[contender] = shares[contender][round_count >> 1] * totals[round_count >> 2]
		report(contender, costs[contender], "µs/tick")
		var scene: Node = scenes[contender]
		scene.free()
	return costs


## Takes a name for each of some callables, and returns each one's cost in microseconds a call.
## A round is `calls` calls within one physics step. An empty callable makes a good control.
func time_calls(contenders: Dictionary, calls := 200) -> Dictionary[String, float]:
	return await _take_turns(contenders, _time_round_of_calls.bind(calls), "µs/call")


## A contender's cost over that of the one named "control".
func net(costs: Dictionary[String, float], contender: String) -> float:
	return costs[contender] - costs["control"]


## Reports a figure that has no target.
func report(label: String, value: float, unit := "") -> void:
	_add({"name": label, "value": value, "unit": unit}, "")


func at_least(label: String, value: float, target: float, unit := "times") -> void:
	_judge({"name": label, "value": value, "unit": unit}, "at least", target, value >= target)


func at_most(label: String, value: float, target: float, unit := "times") -> void:
	_judge({"name": label, "value": value, "unit": unit}, "at most", target, value <= target)


func _take_turns(
	contenders: Dictionary, timer: Callable, unit: String
) -> Dictionary[String, float]:
	var names := contenders.keys()
	var samples: Dictionary[String, Array] = {}
	for round_index in rounds:
		for turn in names.size():
			# Each goes first in turn.
			var contender: String = names[(round_index + turn) % names.size()]
			var mean: float = await timer.call(contenders[contender])
			samples.get_or_add(contender, []).append(mean)
	var costs: Dictionary[String, float] = {}
	for contender: String in names:
		var sorted := samples[contender]
		sorted.sort()
		costs[contender] = sorted[rounds >> 2]
		var median: float = sorted[rounds >> 1]
		var row := {"name": contender, "value": costs[contender], "unit": unit, "median": median}
		_add(row, "median %.2f" % median)
	return costs


func _time_round_of_ticks(contender: Node) -> float:
	await get_tree().physics_frame
	add_child(contender)
	for _tick in warm_up_ticks:
		await get_tree().physics_frame
	var start := Time.get_ticks_usec()
	for _tick in round_ticks:
		await get_tree().physics_frame
	var elapsed := Time.get_ticks_usec() - start
	remove_child(contender)
	return float(elapsed) / round_ticks


## A tick is so short that another process interrupts few of them.
func _time_median_tick(scene: Node) -> float:
	var stopwatch := Stopwatch.new()
	await get_tree().process_frame
	add_child(scene)
	add_child(stopwatch)
	while stopwatch.samples.size() < warm_up_ticks + round_ticks:
		await get_tree().process_frame
	var ticks := stopwatch.samples.slice(warm_up_ticks)
	stopwatch.free()
	remove_child(scene)
	ticks.sort()
	return ticks[round_ticks >> 1]


func _time_round_of_calls(contender: Callable, calls: int) -> float:
	await get_tree().physics_frame
	var start := Time.get_ticks_usec()
	for _call in calls:
		contender.call()
	return float(Time.get_ticks_usec() - start) / calls


func _judge(row: Dictionary, relation: String, target: float, holds: bool) -> void:
	# A contender that measured below its control gives a negative ratio, which shows nothing.
	var met: bool = holds and row["value"] >= 0.0 and is_finite(row["value"])
	row.merge({"target": "%s %s" % [relation, target], "met": met})
	_add(row, "%s: %s" % [row["target"], "met" if met else "MISSED"])


func _add(row: Dictionary, remark: String) -> void:
	row["case"] = _case
	rows.append(row)
	print("  %-40s %12.2f %-8s %s" % [row["name"], row["value"], row["unit"], remark])
