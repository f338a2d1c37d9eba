extends "res://tests/stealth/guard_case.gd"
## The sweep gives the same verdicts on the same ticks as the benchmark's GDScript guard.

const ScriptGuard := preload("res://bench/stealth/script_guard.gd")
const Yard := preload("res://bench/stealth/yard.gd")


func test_seeded_yards():
	for index in 40 if is_long() else 6:
		await _compare(run_seed() * 1000 + index)


func _compare(yard_seed: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = yard_seed
	var yard := add(Yard.new(random.randf_range(20, 50), 14, random.randi_range(1, 6), yard_seed))
	# Few guards cast their rays by query, and many through the probe.
	var count := 120 if yard_seed % 2 else 12
	var ours: Node3D = add(yard.crowd(count, true, GuardVision.new))
	var theirs: Node3D = yard.crowd(count, true, ScriptGuard.new)
	for index in count:
		var tuning := {
			"view_distance": random.randf_range(4, 25),
			"view_angle": random.randf_range(20, 300),
			"time_to_spot_player": random.randf_range(0.05, 0.8),
			"drain_rate": random.randf_range(0.5, 3),
		}
		for property: String in tuning:
			ours.members[index].set(property, tuning[property])
			theirs.members[index].set(property, tuning[property])
	add_child(theirs)
	var pairs := range(count).map(
		func(index):
			return [ours, theirs].map(func(each): return watch(each.members[index], SIGHT_SIGNALS))
	)
	await ticks(240)
	var total := 0
	for pair: Array in pairs:
		total += pair[0].events.size()
		if not check_eq(_sorted(pair[0].events), _sorted(pair[1].events), "seed %d" % yard_seed):
			break
	check(total > 0, "nothing happened with seed %d" % yard_seed)
	for node: Node in [ours, theirs, yard]:
		node.free()


## The two may take their targets in a different order within one tick.
func _sorted(events: Array) -> Array:
	var lines := events.map(func(event): return "%4d %s %s" % [event.tick, event.name, event.args])
	lines.sort()
	return lines
