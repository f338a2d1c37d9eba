extends "res://tests/stealth/guard_case.gd"

const Scene := preload("res://tests/stealth/senses/chase_scene.gd")
const SAVED_AT := 45

var _scene: Scene
var _saved: PackedByteArray


class Keeper:
	extends Node

	var state := {}

	func _init() -> void:
		add_to_group("lightfoot_saved")

	func capture_state() -> Dictionary:
		return state

	func restore_state(saved: Dictionary) -> void:
		state = saved


func before_each():
	_scene = add(Scene.new())
	await _play(0, SAVED_AT + 1)
	_saved = Lightfoot.capture_level(_scene)


func test_a_chase_goes_on_the_same_here_and_in_a_new_process():
	check_eq(_scene.chaser.vision.alert_level, GuardVision.ALERT_SPOTTED)
	FileAccess.open("user://chase.save", FileAccess.WRITE).store_var([SAVED_AT, _saved])
	var first := await _play(SAVED_AT + 1, Scene.LENGTH)
	_scene.evidence.reset()
	check_eq(Lightfoot.restore_level(_scene, _saved), OK)
	check_eq(await _play(SAVED_AT + 1, Scene.LENGTH), first)
	var script := "res://tests/stealth/senses/resume_chase.gd"
	var other := start_godot(["--fixed-fps", "60", "--script", script])
	check_eq(await other.finish(), 0)
	check_eq(PackedStringArray(other.lines_after("tick ")), first)


func test_a_missing_node_or_damage_changes_nothing():
	await _play(SAVED_AT + 1, 70)
	_scene.evidence.name = "Other"
	await _check_refused(_saved, 'nothing at "Body"', ERR_DOES_NOT_EXIST)
	_scene.evidence.name = "Body"
	await _check_refused(_saved.slice(0, -1), "truncated", ERR_FILE_CORRUPT)
	var guard_bytes := _scene.chaser.vision.capture_snapshot()
	await _check_refused(guard_bytes, "made by class GuardVision", ERR_INVALID_DATA)


func test_a_late_refusal_undoes_what_came_before_it():
	var last: Scene.Chaser = add(Scene.Chaser.new(), {}, _scene)
	_saved = Lightfoot.capture_level(_scene)
	await _play(SAVED_AT + 1, 70)
	last.accepts = false
	await _check_refused(_saved, "restore_state() refused", ERR_INVALID_DATA)
	last.accepts = true
	_scene.player.name = "Old"
	add(ArcJumpMover.new(), {"name": "Player"}, _scene)
	await _check_refused(_saved, "made by class VariableJumpBody", ERR_INVALID_DATA)


func test_a_script_gets_its_plain_values_back_and_never_others_than_it_gives():
	var keeper := add(Keeper.new(), {}, _scene)
	var values := [null, true, 1 << 40, 0.1, "é", &"name", ^"a/b", Basis(), PackedInt32Array([1])]
	values.append(Array([0.5], TYPE_FLOAT, &"", null))
	keeper.state = {"list": values, 7: {Vector2i.ONE: [[]]}}
	var before := var_to_str(keeper.state)
	_saved = Lightfoot.capture_level(_scene)
	keeper.state = {"list": [], 7: {}}
	check_eq(Lightfoot.restore_level(_scene, _saved), OK)
	check_eq(var_to_str(keeper.state), before)
	keeper.state = {"list": 3, 7: {}}
	await _check_refused(_saved, 'differ in "list"', ERR_INVALID_DATA)


func test_what_cannot_be_saved_gives_an_error_and_no_bytes():
	var keeper := add(Keeper.new(), {}, _scene)
	var loop := []
	loop.append(loop)
	for value: Variant in [self, Resource.new(), [_play], loop]:
		keeper.state = {"value": value}
		expect_error("capture_state() gave")
		check_eq(Lightfoot.capture_level(_scene).size(), 0)
	loop.clear()
	keeper.free()
	_scene.add_to_group("lightfoot_saved")
	expect_error("needs capture_state() -> Dictionary")
	check_eq(Lightfoot.capture_level(_scene).size(), 0)
	expect_error("restore_level(root)")
	check_eq(Lightfoot.restore_level(null, _saved), ERR_INVALID_PARAMETER)


func _check_refused(bytes: PackedByteArray, message: String, code: Error) -> void:
	var before := Lightfoot.capture_level(_scene)
	expect_error(message)
	check_eq(Lightfoot.restore_level(_scene, bytes), code)
	check(Lightfoot.capture_level(_scene) == before, "nothing has changed")
	await ticks()


func _play(from: int, to: int) -> PackedStringArray:
	var lines := PackedStringArray()
	for at_tick in range(from, to):
		_scene.arrange(at_tick)
		await ticks()
		lines.append(_scene.report(at_tick))
	return lines
