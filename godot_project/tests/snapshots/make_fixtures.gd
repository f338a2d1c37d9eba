extends SceneTree
## Writes the fixtures of a new format version, and leaves alone those that exist:
##   godot --headless --path godot_project --script res://tests/snapshots/make_fixtures.gd

const Course := preload("res://tests/snapshots/course.gd")
const FOLDER := "res://tests/snapshots/fixtures/"
## Each fixture's class, situation, and the last tick before its capture.
const MOVERS := {
	"mid_window": ["DoubleJumpCharacter", "window", 28],
	"crouched": ["VariableJumpBody", "crouch", 20],
	"rising": ["VariableJumpBody", "window", 10],
	"riding": ["ArcJumpMover", "lift", 10],
}


static func guard_with_target() -> GuardVision:
	var guard := GuardVision.new()
	guard.auto_step = false
	var target := Node3D.new()
	target.name = "Target"
	target.position = Vector3.FORWARD * 3.0
	target.add_to_group("player")
	guard.add_child(target)
	return guard


func _initialize() -> void:
	await physics_frame
	for fixture: String in MOVERS:
		var course := await _open(MOVERS[fixture][0], MOVERS[fixture][1])
		_run(course, MOVERS[fixture][2] + 1)
		_save(fixture + ".snapshot", course.mover.capture_snapshot())
		course.free()

	var guard := guard_with_target()
	root.add_child(guard)
	await physics_frame
	guard.step(0.3)
	_save("suspicious.snapshot", guard.capture_snapshot())

	var course := await _open("DoubleJumpCharacter", "window")
	var recorder := LightfootRecorder.new()
	course.mover.add_child(recorder)
	recorder.record()
	_run(course, Course.LENGTH)
	recorder.stop()
	var path := _path("double_jump.tres", recorder.replay.data)
	if not FileAccess.file_exists(path):
		ResourceSaver.save(recorder.replay, path)
	quit()


func _open(mover_class: String, situation: String) -> Course:
	var course := Course.new(mover_class, situation)
	root.add_child(course)
	await physics_frame
	return course


func _run(course: Course, ticks: int) -> void:
	for tick in ticks:
		course.arrange(tick)
		course.mover.step(Course.DELTA)


func _path(file: String, bytes: PackedByteArray) -> String:
	return FOLDER + "v%d_%s" % [bytes[2], file]


func _save(file: String, bytes: PackedByteArray) -> void:
	if not FileAccess.file_exists(_path(file, bytes)):
		FileAccess.open(_path(file, bytes), FileAccess.WRITE).store_buffer(bytes)
