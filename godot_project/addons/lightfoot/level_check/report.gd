extends RefCounted
## What a level check found. Ticks count from 1, at the replay's first.

## The exit codes.
enum Verdict { PASSED, FAILED, NOT_CHECKED }

const NO_GUARDS := (
	"Warning: no guard is looking for the player, so any route is unseen. "
	+ "Put the player in the guards' target_group."
)


class Spotting:
	var guard: NodePath
	var tick: int
	## Where the player was.
	var location: Vector3


## Why the replay could not be played. Empty if it was.
var problem := ""
var tick_rate := 60
var tick_count := 0
## Fewer than `tick_count` if the mover was freed, was paused for good, or the game quit.
var ticks_played := 0
## The first tick that ended off the recorded path, or 0.
var diverged_tick := 0
## Where that tick ended, and where it had ended in the recording.
var diverged_at := Vector3.ZERO
var expected_at := Vector3.ZERO
## What was in the way there. Empty if nothing was.
var blocker := NodePath()
## The name of the goal, if there was one, and the tick that reached it, or 0.
var goal := &""
var goal_tick := 0
## How many enabled guards were looking for the player when the route began.
var guard_count := 0
var spottings: Array[Spotting] = []
## The fullest that any guard's meter became, from 0 to 1, whose it was, and when.
var peak_awareness := 0.0
var peak_guard := NodePath()
var peak_tick := 0
## The first lethal LightfootZone that the mover touched, the tick, or 0, and where it was.
var lethal_zone := NodePath()
var lethal_tick := 0
var lethal_at := Vector3.ZERO
## Spottings are still listed, but do not fail the check.
var allow_spotted := false
## The check fails if `guard_count` is 0.
var require_guards := false


func route_holds() -> bool:
	var has_ended := goal_tick > 0 if goal else ticks_played == tick_count
	return problem.is_empty() and diverged_tick == 0 and lethal_tick == 0 and has_ended


func passed() -> bool:
	var has_guards := guard_count > 0 or not require_guards
	return route_holds() and has_guards and (allow_spotted or spottings.is_empty())


func exit_code() -> Verdict:
	if problem:
		return Verdict.NOT_CHECKED
	return Verdict.PASSED if passed() else Verdict.FAILED


## The findings as text. The last line starts with PASSED, FAILED or NOT CHECKED.
func lines() -> PackedStringArray:
	if problem:
		return ["NOT CHECKED: " + problem]
	var text := _route_lines()
	if peak_awareness > 0.0:
		var details := [peak_awareness * 100.0, peak_guard, _when(peak_tick)]
		text.append("Guards: the peak awareness was %.0f%%, of %s at %s." % details)
	if guard_count == 0:
		text.append(NO_GUARDS)
	for spotting in spottings:
		var details := [spotting.guard, _when(spotting.tick), _where(spotting.location)]
		text.append("Guards: %s spotted the player at %s, at %s." % details)
	if spottings.is_empty():
		text.append("Guards: unseen, with %d looking for the player." % guard_count)
	text.append("PASSED" if passed() else "FAILED")
	return text


func _route_lines() -> PackedStringArray:
	var text: PackedStringArray = []
	if route_holds():
		var end := "its goal %s" % goal if goal else "its end"
		text.append("Route: holds to %s, %s." % [end, _when(ticks_played)])
	if diverged_tick > 0:
		var distance := diverged_at.distance_to(expected_at)
		var details := [_when(diverged_tick), _where(diverged_at), distance, _where(expected_at)]
		text.append("Route: broken at %s. The player is at %s, %.3f m from %s." % details)
		var unblocked := "nothing is in the way, so the floor or the way that the player moves differs"
		text.append("Route: %s." % ("blocked by %s" % blocker if blocker else unblocked))
	if goal and goal_tick == 0:
		text.append("Route: it does not reach its goal %s." % goal)
	if lethal_tick > 0:
		var details := [lethal_zone, _when(lethal_tick), _where(lethal_at)]
		text.append("Route: the player touched the lethal zone %s at %s, at %s." % details)
	if ticks_played < tick_count and goal_tick == 0:
		var details := [_when(ticks_played), tick_count]
		text.append("Route: cut short after %s of %d. The game paused, reloaded or quit." % details)
	return text


func _when(tick: int) -> String:
	return "tick %d (%.2f s)" % [tick, float(tick) / tick_rate]


func _where(location: Vector3) -> String:
	return "(%.2f, %.2f, %.2f)" % [location.x, location.y, location.z]
