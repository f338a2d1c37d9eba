extends Node3D
## A guard's answer to a target that he sees and cannot get to. It is shown only while he aims.

## He has hit [param target], which he then catches.
signal shot(target: Node3D)

## He aims this far above a target's origin.
const AIM_HEIGHT := 0.7
## The line of his aim grows to this many times its width, so that the player sees the shot coming.
const LAST_WIDTH := 4.0

## Off, he only stands under such a target and watches it.
@export var enabled := true
@export_range(0.0, 50.0, 0.5, "or_greater", "suffix:m") var shot_range := 12.0
## The time that the target has to get out of his sight.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:s") var aim_time := 1.5
@export var vision: GuardVision
## A mesh that is 1 m long along Z, which is stretched to the target.
@export var line: Node3D

## Whom he aims at, or null. Read-only.
var target: Node3D

var _aimed_time := 0.0
# Where he last saw the target.
var _mark := Vector3.ZERO


func can_hit(node: Node3D) -> bool:
	return (
		enabled
		and node in vision.get_visible_targets()
		and node.global_position.distance_to(global_position) <= shot_range
	)


func is_aiming() -> bool:
	return is_instance_valid(target)


func aim_at(node: Node3D) -> void:
	target = node
	_aimed_time = 0.0
	_mark = node.global_position
	_show()


func lower() -> void:
	target = null
	_show()


## One tick of aiming. The last one shoots, if the line is clear.
func advance(delta: float) -> void:
	if not (enabled and is_aiming() and target.is_inside_tree() and vision.is_spotted(target)):
		lower()
		return
	var is_clear := can_hit(target)
	if is_clear:
		_mark = target.global_position
	_aimed_time += delta
	_show()
	if _aimed_time >= aim_time:
		var victim := target
		lower()
		if is_clear:
			shot.emit(victim)


func capture_state() -> Dictionary:
	var path := get_path_to(target) if is_aiming() and target.is_inside_tree() else NodePath()
	return {target = path, aimed_time = _aimed_time, mark = _mark}


func restore_state(state: Dictionary) -> void:
	target = get_node_or_null(state.get("target", NodePath()) as NodePath) as Node3D
	_aimed_time = state.get("aimed_time", 0.0)
	_mark = state.get("mark", Vector3.ZERO)
	_show()


func _show() -> void:
	visible = is_aiming()
	if not visible:
		return
	var way := _mark + Vector3.UP * AIM_HEIGHT - global_position
	if not way.cross(Vector3.UP).is_zero_approx():
		look_at(global_position + way)
	if is_instance_valid(line):
		var width := lerpf(1.0, LAST_WIDTH, _aimed_time / maxf(aim_time, 0.01))
		line.scale = Vector3(width, width, maxf(way.length(), 0.01))
		line.position = Vector3.FORWARD * way.length() / 2.0
