extends "res://tests/kit/kit_case.gd"
## Follows "Your own model" in docs/kit.md, with the scenes that the editor would save.

const ONE_PHYSICS_ENGINE := true
const INHERITED := """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://addons/lightfoot/kit/%s.tscn" id="1"]
[ext_resource type="PackedScene" path="user://knight.tscn" id="2"]
[node name="Own" node_paths=PackedStringArray("facing_node") instance=ExtResource("1")]
%s
[node name="%s" parent="."]
visible = false
[node name="Model" type="LightfootModel" parent="."]
[node name="Knight" parent="Model" instance=ExtResource("2")]
rotation = Vector3(0, 3.1415927, 0)
"""


## Like an imported model: it faces +Z, and its clips do not loop.
func _save_knight(clips: Array) -> void:
	var knight := Node3D.new()
	var mixer := AnimationPlayer.new()
	mixer.add_animation_library("", AnimationLibrary.new())
	for clip in clips:
		mixer.get_animation_library("").add_animation(clip, Animation.new())
	knight.add_child(mixer, true)
	mixer.owner = knight
	var scene := PackedScene.new()
	scene.pack(knight)
	ResourceSaver.save(scene, "user://knight.tscn")
	knight.free()


func _add_inherited(scene: String, model: String, settings := "") -> Node3D:
	var path := "user://own_%s.tscn" % scene
	FileAccess.open(path, FileAccess.WRITE).store_string(INHERITED % [scene, settings, model])
	var node: Node3D = load(path).instantiate()
	node.use_input_actions = false
	yard.add_child(node)
	return node


func test_the_player_plays_and_turns_it():
	_save_knight(["Idle", "Walk", "Jump", "Crouch"])
	var player = _add_inherited("player", "Thief", 'facing_node = NodePath("Model")')
	var knight: Node3D = player.get_node("Model/Knight")
	for row in [
		["move_input", Vector2.ZERO, "Idle"],
		["move_input", Vector2.RIGHT, "Walk"],
		["crouch_input", true, "Crouch"],
		["crouch_input", false, "Walk"],
		["jump_input", true, "Jump"],
		["jump_input", false, "Jump"],
		["jump_input", true, "Jump"],
	]:
		player.set(row[0], row[1])
		await ticks(10)
		check_eq(knight.get_node("AnimationPlayer").current_animation, row[2], row[0])
	check_eq(player.get_node("Animator").state, "air_jump")
	check_near(knight.global_basis.z, Vector3.RIGHT, 0.01)


func test_the_guard_plays_it():
	_save_knight(["Idle", "Walk"])
	var guard = _add_inherited("guard", "Watchman")
	guard.patrol = yard.add_path([Vector3(9, 0, 0), Vector3.ZERO])
	await ticks(40)
	check_eq(guard.get_node("Model/Knight/AnimationPlayer").current_animation, "Walk")


func test_the_thief_has_a_clip_for_his_air_jump():
	var player = yard.add("player")
	player.use_input_actions = false
	for is_held in [false, true, false, true]:
		player.jump_input = is_held
		await ticks(8)
	var playback = player.get_node("Thief/AnimationTree")["parameters/playback"]
	check_eq(playback.get_current_node(), "DoubleJump")
