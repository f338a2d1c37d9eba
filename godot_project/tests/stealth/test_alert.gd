extends "res://tests/stealth/guard_case.gd"

const CALM := GuardVision.ALERT_CALM
const SUSPICIOUS := GuardVision.ALERT_SUSPICIOUS
const SPOTTED := GuardVision.ALERT_SPOTTED
const SEARCHING := GuardVision.ALERT_SEARCHING


func test_a_guard_grows_suspicious_spots_searches_and_calms_down():
	var guard := add_guard()
	var seen := watch(guard)
	var player := add_point()
	await ticks(39)
	player.position = bearing(30)
	await ticks()
	player.position = FAR
	await ticks(400)
	check_eq(seen.args("alert_changed"), [[SUSPICIOUS], [SPOTTED], [SEARCHING], [CALM]])
	check_eq(seen.ticks("alert_changed"), [10, 30, 70, 370])
	check_eq(guard.interest_position, bearing(30))


func test_a_glimpse_passes_without_a_search():
	var guard := add_guard()
	var seen := watch(guard)
	var player := add_point()
	await ticks(15)
	check_eq(guard.interest_position, AHEAD)
	player.position = FAR
	await ticks(15)
	check_eq(seen.args("alert_changed"), [[SUSPICIOUS], [CALM]])


func test_stepping_in_and_out_of_range_on_every_tick_raises_no_storm():
	# Whatever the meter holds when the dithering starts, the threshold included.
	for head_start in [0, 9, 10, 29, 30]:
		var guard := add_guard()
		var player := add_point(bearing(0, 4.99))
		var seen := watch(guard)
		await ticks(head_start)
		for each in 200:
			player.position = bearing(0, 5.01 if each % 2 else 4.99)
			await ticks()
		check_eq(seen.count("player_spotted"), 1 if head_start >= 29 else 0)
		check(seen.count("alert_changed") <= 2, "%s" % [seen.args("alert_changed")])
		guard.free()
		player.free()


func test_raise_alert_sends_a_colleague_searching():
	var lookout := add_guard()
	var colleague := add_guard({"position": FAR, "search_time": 1.0})
	var seen := watch(colleague)
	lookout.player_spotted.connect(func(player): colleague.raise_alert(player.position))
	add_point()
	await ticks(100)
	check_eq(seen.args("alert_changed"), [[SEARCHING], [CALM]])
	check_eq(seen.ticks("alert_changed"), [30, 90])
	check_eq(colleague.interest_position, AHEAD)


func test_a_guard_with_a_target_spotted_is_not_distracted():
	var guard := add_guard()
	add_point()
	await ticks(30)
	guard.raise_alert(BEHIND)
	Lightfoot.make_noise(BEHIND, 10.0, self)
	check_eq(guard.interest_position, AHEAD)
	await ticks()
	check_eq([guard.alert_level, guard.interest_position], [SPOTTED, AHEAD])
