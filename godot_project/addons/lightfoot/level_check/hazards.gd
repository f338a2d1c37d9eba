extends RefCounted
## Notes in a report the first lethal zone that a recorder's mover touches, for as long as it lives.

const Report := preload("report.gd")

var _recorder: LightfootRecorder
var _report: Report
var _inside: Dictionary[int, bool] = {}


func _init(tree: SceneTree, recorder: LightfootRecorder, report: Report) -> void:
	_recorder = recorder
	_report = report
	for zone in tree.root.find_children("*", "LightfootZone", true, false):
		_watch(zone)
	tree.node_added.connect(_watch)


## A zone may turn lethal while the mover is in it, as spikes on a timer do.
func look_again() -> void:
	for id in _inside:
		if is_instance_id_valid(id):
			_judge(instance_from_id(id) as LightfootZone)


func _watch(node: Node) -> void:
	var zone := node as LightfootZone
	if zone and not zone.mover_entered.is_connected(_on_crossed):
		zone.mover_entered.connect(_on_crossed.bind(zone, true))
		zone.mover_exited.connect(_on_crossed.bind(zone, false))


func _on_crossed(mover: Node3D, zone: LightfootZone, has_entered: bool) -> void:
	if mover != _recorder.mover:
		return
	if has_entered:
		_inside[zone.get_instance_id()] = true
		_judge(zone)
	else:
		_inside.erase(zone.get_instance_id())


func _judge(zone: LightfootZone) -> void:
	if not zone.lethal or _report.lethal_tick > 0:
		return
	# The game's own handler may have taken the level out of the tree, or moved the player.
	_report.lethal_zone = zone.get_path() if zone.is_inside_tree() else NodePath(zone.name)
	_report.lethal_tick = maxi(_recorder.current_tick, 1)
	_report.lethal_at = _recorder.replay.get_checkpoints()[_report.lethal_tick - 1]
