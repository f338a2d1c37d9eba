extends "res://tests/stealth/guard_case.gd"
## Some walls build their collision late. A guard must not see through them meanwhile.

const Walls := preload("res://tests/stealth/late_walls.gd")


func test_no_wall_is_seen_through_on_its_first_tick():
	# With a guard already at work, the sweep is queued before the new level's own deferred calls.
	add_guard({"position": FAR})
	for kind: String in Walls.KINDS:
		for moment: Signal in [
			_clock.tick_ended, get_tree().physics_frame, get_tree().process_frame
		]:
			await moment
			var level := Walls.build(kind)
			var seen := watch(level.get_node("Guard"))
			add_child(level)
			await ticks(3)
			check_eq(seen.names(), [], "%s added at %s" % [kind, moment.get_name()])
			level.get_node("Wall").free()
			await ticks()
			check_eq(seen.count("player_spotted"), 1, "without the %s" % kind)
			level.free()


func test_no_wall_is_seen_through_when_a_game_starts():
	var game := start_godot(["--fixed-fps", "60", "--script", "res://tests/stealth/late_walls.gd"])
	check_eq(await game.line("spotted through"), "[]")
	check_eq(await game.finish(), 0)
