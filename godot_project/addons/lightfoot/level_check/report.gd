extends RefCounted
## What a level check found. Ticks count from 1, at the replay's first.

## The exit codes.
enum Verdict { PASSED, FAILED, NOT_CHECKED }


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
## How many enabled guards were looking for the player when the route began.
var guard_count := 0
var spottings: Array[Spotting] = []
## The first lethal LightfootZone that the mover touched, the tick, or 0, and where it was.
var lethal_zone := NodePath()
var lethal_tick := 0
var lethal_at := Vector3.ZERO
## Spottings are still listed, but do not fail the check.
var allow_spotted := false


func route_holds() -> bool:
	var is_whole := diverged_tick == 0 and lethal_tick == 0 and ticks_played == tick_count
	return problem.is_empty() and is_whole


func passed() -> bool:
	return route_holds() and (allow_spotted or spottings.is_empty())


func exit_code() -> Verdict:
	if problem:
		return Verdict.NOT_CHECKED
	return Verdict.PASSED if passed() else Verdict.FAILED


## The findings as text. The last line starts with PASSED, FAILED or NOT CHECKED.
func lines() -> PackedStringArray:
	if problem:
		return ["NOT CHECKED: " + problem]
	var text := _route_lines()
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
		text.append("Route: holds to its end, %s." % _when(tick_count))
	if diverged_tick > 0:
		var distance := diverged_at.distance_to(expected_at)
		var details := [_when(diverged_tick), _where(diverged_at), distance, _where(expected_at)]
		text.append("Route: broken at %s. The player is at %s, %.3f m from %s." % details)
	if lethal_tick > 0:
		var details := [lethal_zone, _when(lethal_tick), _where(lethal_at)]
		text.append("Route: the player touched the lethal zone %s at %s, at %s." % details)
	if ticks_played < tick_count:
		var details := [_when(ticks_played), tick_count]
		text.append("Route: cut short after %s of %d. The game paused, reloaded or quit." % details)
	return text


func _when(tick: int) -> String:
	return "tick %d (%.2f s)" % [tick, float(tick) / tick_rate]


func _where(location: Vector3) -> String:
	return "(%.2f, %.2f, %.2f)" % [location.x, location.y, location.z]
