extends Node3D
## Two guards, a target 3 m ahead of one, and evidence 3 m ahead of the other. Nothing steps by
## itself. Stored fixtures were made in it, so it stays as it is.

var watcher := GuardVision.new()
var finder := GuardVision.new()
var target := Node3D.new()
var evidence := LightfootEvidence.new()


func _init() -> void:
	var parts := {Watcher = watcher, Finder = finder, Target = target, Evidence = evidence}
	for title: String in parts:
		parts[title].name = title
		add_child(parts[title])
	watcher.auto_step = false
	finder.auto_step = false
	finder.position.x = 100.0
	target.position.z = -3.0
	target.add_to_group("player")
	evidence.position = Vector3(100, 0, -3)
	evidence.time_to_notice = 1.0
