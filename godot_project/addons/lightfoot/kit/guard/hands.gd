extends Node
## What a guard does to the things round him. He opens the doors on his way and shuts them behind
## him. He lights a lamp, shuts a door or wakes a colleague that he has found as evidence.

const Knockout := preload("knockout.gd")
const Terrain := preload("terrain.gd")
const DOORS := Terrain.DOORS
const LAMPS := &"lightfoot_lamps"
## He holds a door open within this distance of its threshold.
const DOOR_DISTANCE := 1.5
## A way leads through a door if it crosses the door's plane this near to the threshold's middle.
const DOORWAY := 0.9
## The doors within NEARBY metres are listed once in this many ticks, and only they are looked at.
const LISTING_TICKS := 20
const NEARBY := 8.0
## How far he reaches, to the side and up or down. His spear gets to a high lamp.
const REACH := Vector2(2.0, 4.0)

@export var opens_doors := true
## Off, he leaves lamps, doors and colleagues as he finds them.
@export var mends := true
@export var body: Node3D
@export var vision: GuardVision

var _nearby_doors: Array = []
var _ticks_to_listing := 0
var _held_doors: Array = []
# The evidence that he has yet to deal with, and where he saw each piece.
var _chores: Array = []
var _chore_places := PackedVector3Array()


func _enter_tree() -> void:
	Lightfoot.evidence_found.connect(_on_evidence_found)


func _exit_tree() -> void:
	Lightfoot.evidence_found.disconnect(_on_evidence_found)


## One tick. The [param navigator] may be null.
func mind_doors(navigator: LightfootNavigator) -> void:
	_ticks_to_listing -= 1
	if _ticks_to_listing < 0:
		_ticks_to_listing = LISTING_TICKS
		_nearby_doors = get_tree().get_nodes_in_group(DOORS).filter(_is_within.bind(NEARBY))
	var is_awake := is_instance_valid(vision) and vision.enabled
	for door: Variant in _held_doors.duplicate():
		if not (is_awake and _is_within(door, DOOR_DISTANCE)):
			_held_doors.erase(door)
			if is_instance_valid(door):
				(door as Node).call(&"shut_for", body)
	if not (is_awake and opens_doors and navigator):
		return
	for door: Variant in _nearby_doors:
		var is_at_hand: bool = _is_within(door, DOOR_DISTANCE) and door not in _held_doors
		if is_at_hand and _leads_through(navigator.get_route(), door as Node3D):
			_held_doors.append(door)
			(door as Node).call(&"open_for", body)


## Where he saw the next thing that he has to put right, or [code]Vector3.INF[/code].
func find_chore() -> Vector3:
	while _chores and not (_is_present(_chores[0]) and (_chores[0] as LightfootEvidence).enabled):
		_drop_chore(0)
	return _chore_places[0] if _chores else Vector3.INF


## He is as near to that place as he will get.
func finish_chore() -> void:
	var evidence: LightfootEvidence = _chores[0]
	_drop_chore(0)
	if _is_in_reach(evidence):
		_mend(evidence)


func mend_what_is_near() -> void:
	for index in range(_chores.size() - 1, -1, -1):
		if _is_present(_chores[index]) and _is_in_reach(_chores[index] as Node3D):
			var evidence: LightfootEvidence = _chores[index]
			_drop_chore(index)
			_mend(evidence)


func capture_state() -> Dictionary:
	return {
		doors = _held_doors.map(_path_to),
		chores = _chores.map(_path_to),
		chore_places = Array(_chore_places),
	}


func restore_state(state: Dictionary) -> void:
	_held_doors = (state.get("doors", []) as Array).map(get_node_or_null)
	_chores = (state.get("chores", []) as Array).map(get_node_or_null)
	_chore_places = PackedVector3Array(state.get("chore_places", []) as Array)
	_ticks_to_listing = 0


func _leads_through(route: PackedVector3Array, door: Node3D) -> bool:
	var from := door.to_local(body.global_position)
	for corner in route:
		var to := door.to_local(corner)
		var crossing: Variant = Plane.PLANE_XY.intersects_segment(from, to)
		if crossing != null and (crossing as Vector3).length() < DOORWAY:
			return true
		from = to
	return false


func _mend(evidence: LightfootEvidence) -> void:
	var lamp := Terrain.find_in_lineage(evidence, LAMPS)
	var door := Terrain.find_in_lineage(evidence, DOORS)
	if not evidence.enabled:
		return
	if evidence.get_parent() is Knockout:
		(evidence.get_parent() as Knockout).wake()
	elif lamp:
		lamp.set(&"is_lit", true)
	elif door:
		door.set(&"is_open", false)


func _can_be_mended(evidence: LightfootEvidence) -> bool:
	return (
		evidence.get_parent() is Knockout
		or Terrain.find_in_lineage(evidence, LAMPS)
		or Terrain.find_in_lineage(evidence, DOORS)
	)


func _drop_chore(index: int) -> void:
	_chores.remove_at(index)
	_chore_places.remove_at(index)


func _is_in_reach(node: Node3D) -> bool:
	var offset := node.global_position - body.global_position
	return offset.slide(Vector3.UP).length() <= REACH.x and absf(offset.y) <= REACH.y


func _is_within(node: Variant, distance: float) -> bool:
	if not _is_present(node):
		return false
	return (node as Node3D).global_position.distance_to(body.global_position) <= distance


func _is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node is Node3D and (node as Node3D).is_inside_tree()


func _path_to(node: Variant) -> NodePath:
	return get_path_to(node as Node) if _is_present(node) else NodePath()


func _on_evidence_found(finder: GuardVision, evidence: LightfootEvidence) -> void:
	if mends and finder and finder == vision and evidence and _can_be_mended(evidence):
		_chores.append(evidence)
		_chore_places.append(evidence.global_position)
