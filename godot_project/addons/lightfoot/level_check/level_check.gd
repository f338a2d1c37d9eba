extends Node
## Plays a replay in a running level, and reports whether its route holds and who saw the player.
## Add it to the tree, outside any scene that the game may reload, and await `run`.

## A tick began, or this node is leaving the tree and so will see no more of them.
signal woken

const Arrival := preload("arrival.gd")
const Hazards := preload("hazards.gd")
const Report := preload("report.gd")

## How far from the recorded path the mover may be, in metres.
var tolerance := 0.05
## Spottings are listed, but do not fail the check.
var allow_spotted := false
## The check fails if no guard is looking for the player.
var require_guards := false
## If it is set, the route has to reach this node, and ends there.
var goal: Node3D
## How near the feet must come to a goal that is no Area3D, in metres.
var radius := 1.0
## The route is cut short once the mover has made no step for this many seconds of game time.
var patience := 10.0

var _has_left := false
# The nodes by which guards know the player.
var _targets: Array[Node] = []


func _enter_tree() -> void:
	_has_left = false
	get_tree().physics_frame.connect(_wake)


func _exit_tree() -> void:
	_has_left = true
	get_tree().physics_frame.disconnect(_wake)
	_wake()


## Starts on this tick, or on the next if called between ticks. It returns as the tick after the
## replay's last begins, before any node has moved.
func run(mover: Node3D, replay: LightfootReplay) -> Report:
	var report := Report.new()
	report.allow_spotted = allow_spotted
	report.require_guards = require_guards
	report.goal = goal.name if is_instance_valid(goal) else &""
	if not Engine.is_in_physics_frame():
		await _next_tick()
	if replay == null or replay.tick_count == 0:
		report.problem = "the replay is empty. Record the route first."
		return report
	if _has_left or not is_instance_valid(mover):
		report.problem = "the mover was gone before the route began."
		return report
	report.tick_rate = replay.tick_rate
	report.tick_count = replay.tick_count

	var recorder := LightfootRecorder.new()
	recorder.mover = mover
	recorder.replay = replay
	recorder.tolerance = tolerance
	add_child(recorder, true)
	if recorder.play() == OK:
		await _follow(recorder, report)
	else:
		report.problem = "the replay could not start. The error above says why."
	recorder.stop()
	recorder.queue_free()
	return report


func _wake() -> void:
	woken.emit()


func _next_tick() -> void:
	if not _has_left:
		await woken


func _follow(recorder: LightfootRecorder, report: Report) -> void:
	_survey_guards(recorder, report)
	var on_spotted := _on_player_spotted.bind(recorder, report)
	Lightfoot.player_spotted.connect(on_spotted)
	recorder.diverged.connect(_on_diverged.bind(recorder, report))
	var hazards := Hazards.new(get_tree(), recorder, report)
	var arrival := Arrival.new(goal, radius)
	add_child(arrival)
	var idle_ticks := 0
	while recorder.is_playing() and not _has_left and idle_ticks < patience * report.tick_rate:
		await _next_tick()
		hazards.look_again()
		idle_ticks = idle_ticks + 1 if recorder.current_tick == report.ticks_played else 0
		report.ticks_played = recorder.current_tick
		_note_awareness(recorder, report)
		if arrival.has_come(recorder.mover):
			report.goal_tick = report.ticks_played
			break
	arrival.queue_free()
	Lightfoot.player_spotted.disconnect(on_spotted)


# A guard that has spotted the player already will not say so again.
func _survey_guards(recorder: LightfootRecorder, report: Report) -> void:
	_targets.clear()
	for guard: GuardVision in get_tree().root.find_children("*", "GuardVision", true, false):
		var is_looking := false
		for target in get_tree().get_nodes_in_group(guard.target_group):
			if guard.enabled and target is Node3D and _is_player(target, recorder.mover):
				is_looking = true
				if target not in _targets:
					_targets.append(target)
				if guard.is_spotted(target as Node3D):
					_on_player_spotted(guard, target as Node3D, recorder, report)
		report.guard_count += int(is_looking)


func _note_awareness(recorder: LightfootRecorder, report: Report) -> void:
	for target: Variant in _targets:
		if not is_instance_valid(target):
			continue
		var player: Node3D = target
		for guard: GuardVision in Lightfoot.get_watchers(player).slice(0, 1):
			if guard.get_awareness_of(player) > report.peak_awareness:
				report.peak_awareness = guard.get_awareness_of(player)
				report.peak_guard = _name_of(guard)
				report.peak_tick = recorder.current_tick


func _on_player_spotted(
	guard: GuardVision, player: Node3D, recorder: LightfootRecorder, report: Report
) -> void:
	if not _is_player(player, recorder.mover):
		return
	var spotting := Report.Spotting.new()
	spotting.tick = recorder.current_tick
	spotting.guard = _name_of(guard)
	spotting.location = _locate(recorder.mover)
	report.spottings.append(spotting)


func _on_diverged(tick: int, _distance: float, recorder: LightfootRecorder, report: Report) -> void:
	report.diverged_tick = tick
	report.diverged_at = _locate(recorder.mover)
	report.expected_at = recorder.replay.get_checkpoints()[tick - 1]
	if recorder.mover.is_inside_tree():
		var blocker := LightfootRouteFinder.get_obstacle(recorder.mover, report.expected_at)
		report.blocker = _name_of(blocker) if blocker else NodePath()


# The node in the guards' group may be the mover, a part of it, or the scene that holds it.
func _is_player(target: Node, mover: Node3D) -> bool:
	if target == null or mover == null:
		return false
	return target == mover or target.is_ancestor_of(mover) or mover.is_ancestor_of(target)


# An earlier handler may have taken the level out of the tree.
func _name_of(node: Node) -> NodePath:
	return node.get_path() if node.is_inside_tree() else NodePath(node.name)


func _locate(node: Node3D) -> Vector3:
	return node.global_position if node.is_inside_tree() else node.position
