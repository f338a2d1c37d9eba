extends "res://tests/display/display_case.gd"


func test_three_clips_in_any_spelling_show_every_state():
	add_ground()
	for kind in MOVERS:
		var mover := add_mover(kind, Vector3.ZERO, {"timed_window": false})
		var player := add_player(mover, ["idle", "Walk", "Armature/jump"])
		var animator := add_part(mover, "Animator")
		var clips := {}
		animator.state_changed.connect(func(_from, to): clips[str(to)] = player.assigned_animation)
		var starts := watch(player, ["animation_started"])
		await ticks(3)
		check_eq([animator.mixer, player.current_animation], [player, &"idle"])
		mover.move_input = Vector2.RIGHT
		await ticks(3)
		mover.jump_input = true
		await ticks(80)
		var expected := {
			"walk": &"Walk", "jump": &"Armature/jump", "fall": &"Armature/jump", "land": &"Walk"
		}
		check_eq(clips, expected, kind)
		check_eq(starts.count("animation_started"), 4, "idle, walk, jump and walk")
		if mover is CharacterBody3D:
			for row in [
				["sprint_input", true, "sprint", "Walk"],
				["crouch_input", true, "crawl", "Walk"],
				["move_input", Vector2.ZERO, "crouch", "idle"]
			]:
				mover.set(row[0], row[1])
				await ticks(3)
				check_eq(animator.state, row[2], kind)
				check_eq(player.current_animation, row[3], kind)
		mover.free()


func test_an_air_jump_starts_the_jumps_clip_again_and_an_entry_names_another():
	add_ground()
	var mover := add_mover(BODIES[0], Vector3.ZERO, {"timed_window": false, "air_jumps": 3})
	var player := add_player(mover, ["idle", "jump", "Flip"])
	var animator := add_part(mover, "Animator")
	await ticks(2)
	for clip in ["jump", "jump", "Flip", "Flip"]:
		if clip == "Flip" and animator.clips.is_empty():
			animator.clips = {"air_jump": "flip"}
		tap(mover)
		await ticks(20)
		check_eq(player.current_animation, clip)
		check_near(player.current_animation_position, 19 * TICK, 2 * TICK)
	while animator.state != &"fall":
		await ticks()
	check_eq(player.current_animation, "Flip", "it goes on, for want of a fall")


func test_studs_and_stairs_are_a_walk_and_a_cliff_is_a_fall():
	add_ground()
	add_span(Vector3(-8, 0, -5), Vector3(0, 9, 5))
	for index in 5:
		add_span(Vector3(-6 + index, 9, -5), Vector3(-5.8 + index, 9.05, 5))
		add_span(Vector3(0, 0, -5), Vector3(1.0 + index, 8.8 - index * 0.2, 5))
	var rows := []
	for kind in MOVERS:
		# The low one drops off each stair.
		for step in [0.35, 0.06]:
			var settings := {"step_height": step, "walk_speed": 3.0, "floor_snap_length": 0.01}
			var mover := add_mover(kind, Vector3(-7, 9, 0), settings)
			rows.append([mover, watch(add_part(mover, "Animator"))])
	await ticks(2)
	for row in rows:
		row[0].move_input = Vector2.RIGHT
	await ticks(230)
	for row in rows:
		check_eq(entered(row[1]), ["walk"], about(row[0], row[0].step_height))
		check(feet(row[0]).x > 4.0, about(row[0], feet(row[0])))
	await ticks(130)
	for row in rows:
		check_eq(entered(row[1]), ["walk", "fall", "land", "walk"], about(row[0]))


func test_turning_back_is_a_walk_and_pushing_at_a_wall_is_not():
	add_ground()
	add_span(Vector3(-3, 0, -5), Vector3(-2, 3, 5))
	var mover := add_mover(BODIES[1], Vector3.ZERO, {"acceleration_time": 0.5})
	var seen := watch(add_part(mover, "Animator"))
	mover.move_input = Vector2.RIGHT
	await ticks(30)
	mover.move_input = Vector2.LEFT
	await ticks(140)
	check_eq(entered(seen), ["walk", "idle"])


func test_a_mover_that_is_only_restored_has_the_states_of_its_twin():
	add_ground()
	for kind in MOVERS:
		var twins := [add_mover(kind), add_mover(kind, Vector3.ZERO, {"auto_step": false})]
		var seen := []
		for mover in twins:
			add_part(mover, "Dash", {"animation_state": "dash"})
			add_player(mover, ["idle", "walk", "jump", "dash"])
			seen.append(watch(add_part(mover, "Animator")))
		for index in 130:
			twins[0].move_input = Vector2.RIGHT * float(index > 5 and index < 120)
			twins[0].jump_input = index > 10
			twins[0].get_node("Dash").pressed = index == 95
			await ticks()
			twins[1].restore_snapshot(twins[0].capture_snapshot())
		var states := ["walk", "jump", "fall", "land", "walk", "dash", "walk", "idle"]
		check_eq(entered(seen[0]), states, kind)
		check_eq(seen[1].events, seen[0].events, kind)
		twins.map(func(mover): mover.free())


func test_the_characters_own_tree_is_driven_when_it_is_only_restored():
	add_ground()
	var twin := add_mover(BODIES[0])
	var mover := add_mover(BODIES[0], Vector3.ZERO, {"auto_step": false})
	var states := ["Idle", "Walk", "Jump"]
	mover.driven_animation_tree = add_tree(mover, machine_of(states), states)
	for state in states:
		twin.move_input = Vector2.ZERO if state == "Idle" else Vector2.RIGHT
		twin.jump_input = state == "Jump"
		for _each in 6:
			await ticks()
			mover.restore_snapshot(twin.capture_snapshot())
		check_eq(mover.driven_animation_tree["parameters/playback"].get_current_node(), state)


func test_rollback_within_a_frame_restarts_no_clip_and_changes_no_state():
	add_ground()
	await ticks()
	for kind in MOVERS:
		var mover := add_driven(kind, Vector3.ZERO, {"move_input": Vector2.RIGHT})
		var player := add_player(mover, ["idle", "walk", "jump", "fall", "land"])
		var seen := watch(add_part(mover, "Animator"))
		var starts := watch(player, ["animation_started"])
		var snapshots := []
		for index in 100:
			snapshots.append(mover.capture_snapshot())
			var first := maxi(index - 10, 0)
			mover.restore_snapshot(snapshots[first])
			for again in range(first, index + 1):
				mover.jump_input = again >= 15
				mover.step(TICK)
			await ticks()
			if index == 26:
				check_near(player.current_animation_position, 11 * TICK, 1.5 * TICK, kind)
		check_eq(entered(seen), ["walk", "jump", "fall", "land", "walk"], kind)
		check_eq(starts.count("animation_started"), 5, kind)
		mover.free()


func test_a_walk_repeats_at_its_stride_and_a_scripts_clip_plays_to_its_end():
	add_ground()
	var mover := add_mover(BODIES[1], Vector3.ZERO, {"move_input": Vector2.RIGHT})
	var player := add_player(mover, ["idle", "walk", "wave"])
	add_part(mover, "Animator", {"stride_speed": 1.25})
	await ticks(45)
	check_eq([player.current_animation, player.speed_scale], [&"walk", 4.0])
	mover.move_input = Vector2.ZERO
	await ticks(3)
	check_eq(player.speed_scale, 1.0)
	player.play("wave")
	await ticks(115)
	check_eq(player.current_animation, "wave")
	await ticks(10)
	check_eq(player.current_animation, "idle")


func test_a_standing_mover_takes_its_landing_clips_time():
	add_ground()
	var mover := add_mover(MOVERS[2], Vector3.UP)
	add_player(mover, ["land"]).get_animation("land").length = 0.5
	var seen := watch(add_part(mover, "Animator"))
	await ticks(60)
	check_eq(entered(seen), ["fall", "land", "idle"])
	check_near(seen.events[2].tick - seen.events[1].tick, 30, 1)


func test_a_teleport_in_mid_air_is_no_landing():
	var mover := add_mover(BODIES[1])
	var seen := watch(add_part(mover, "Animator"))
	for _each in 2:
		await ticks(5)
		mover.teleport(Vector3.UP)
	check("fall" in entered(seen) and "land" not in entered(seen), str(entered(seen)))


func test_a_state_machine_is_driven_and_not_the_player_that_it_plays():
	add_ground()
	var mover := add_mover(BODIES[1])
	var states := ["Idle", "Run", "Jump"]
	var player := add_player(mover, states)
	var tree := add_tree(mover, machine_of(states), [])
	tree.anim_player = tree.get_path_to(player)
	add_part(mover, "Animator", {"clips": {&"walk": &"Run"}})
	for state in states:
		mover.move_input = Vector2.ZERO if state == "Idle" else Vector2.RIGHT
		mover.jump_input = state == "Jump"
		await ticks(5)
		check_eq(tree["parameters/playback"].get_current_node(), state)
		tree.tree_root = machine_of(states)
		await ticks(5)
		check_eq(tree["parameters/playback"].get_current_node(), state, "with a new root")
	check(not player.is_playing())


func test_a_blend_tree_gets_its_parameters_and_its_transitions_request():
	add_ground()
	var root := AnimationNodeBlendTree.new()
	var switch := AnimationNodeTransition.new()
	root.add_node("Switch", switch)
	for input in ["Idle", "Walk", "Jump"]:
		switch.add_input(input)
		root.add_node(input, clip_node("idle"))
		root.connect_node("Switch", switch.get_input_count() - 1, input)
	for blend in ["Speed", "Rise", "Ground"]:
		root.add_node(blend, AnimationNodeBlend2.new())
	root.add_node("Pace", AnimationNodeTimeScale.new())
	root.connect_node("output", 0, "Switch")
	var mover := add_mover(BODIES[1], Vector3.ZERO, {"move_input": Vector2(0.5, 0)})
	var tree := add_tree(mover, root, ["idle"])
	var settings := {
		"speed_parameter": "Speed/blend_amount",
		"rise_parameter": "parameters/Rise/blend_amount",
		"grounded_parameter": "Ground/blend_amount",
		"state_parameter": "Switch/transition_request",
		"stride_speed": 1.25
	}
	add_part(mover, "Animator", settings)
	for row in [["Walk", 0.0, 1.0, 2.0], ["Jump", 7.0 - 15.0 * 4 * TICK, 0.0, 1.0]]:
		mover.jump_input = row[0] == "Jump"
		await ticks(5)
		check_eq(tree["parameters/Switch/current_state"], row[0])
		check_near(tree["parameters/Speed/blend_amount"], 0.5, 1e-5)
		check_near(tree["parameters/Rise/blend_amount"], row[1], 1e-4)
		check_eq(tree["parameters/Ground/blend_amount"], row[2])
		check_near(tree["parameters/Pace/scale"], row[3], 1e-5)


func test_a_name_that_the_mixer_lacks_is_reported_once():
	expect_error('no clip or state "Stroll", which clips gives for "walk"')
	expect_error('no parameter "parameters/pace" that can be the speed_parameter')
	expect_error("clips: { 1: 2 } is not a Dictionary from names")
	add_ground()
	var mover := add_mover(BODIES[1], Vector3.ZERO, {"move_input": Vector2.RIGHT})
	var player := add_player(mover, ["idle"])
	var settings := {"clips": {"walk": "Stroll"}, "speed_parameter": "pace"}
	add_part(mover, "Animator", settings).set("clips", {1: 2})
	await ticks(30)
	check_eq(player.current_animation, "idle")


func test_a_new_model_is_found_and_a_script_switches_nothing_off():
	add_ground()
	var mover := add_mover(BODIES[1], Vector3.ZERO, {"move_input": Vector2.RIGHT})
	var script := GDScript.new()
	script.source_code = "extends LightfootAnimator\nfunc _ready():\n\tset_process(false)"
	script.reload()
	add_part(mover, "Animator", {"script": script})
	for _each in 2:
		await ticks(2)
		var player := add_player(mover, ["walk"])
		await ticks(10)
		check_eq(player.current_animation, "walk")
		player.free()


func test_it_follows_clips_that_are_swapped_added_and_removed():
	add_ground()
	var mover := add_mover(BODIES[1])
	var player := add_player(mover, ["idle", "attack"])
	add_part(mover, "Animator")
	await ticks(3)
	var library := player.get_animation_library("")
	player.remove_animation_library("")
	await ticks(3)
	player.add_animation_library("sword", library)
	await ticks(2)
	check_eq(player.current_animation, "sword/idle")
	mover.move_input = Vector2.RIGHT
	await ticks(3)
	library.add_animation("walk", Animation.new())
	await ticks(2)
	check_eq(player.current_animation, "sword/walk")
	player.play("sword/attack")
	library.remove_animation("walk")
	await ticks(60)
	check_eq(player.current_animation, "sword/attack", "a script's own clip goes on")
	await ticks(70)
	check_eq(player.current_animation, "sword/idle")


func test_it_and_the_characters_own_driver_follow_a_trees_states():
	add_ground()
	for is_driven in [false, true]:
		var mover := add_mover(BODIES[0], Vector3.ZERO, {"move_input": Vector2.RIGHT})
		var tree := add_tree(mover, machine_of(["Idle"]), ["Idle", "Walk"])
		if is_driven:
			mover.driven_animation_tree = tree
		else:
			add_part(mover, "Animator")
		await ticks(5)
		tree.tree_root.add_node("Walk", clip_node("Walk"))
		await ticks(5)
		check_eq(tree["parameters/playback"].get_current_node(), "Walk")
		tree.tree_root.remove_node("Walk")
		await ticks(5)
		check_eq(tree["parameters/playback"].get_current_node(), "Idle")
		tree.free()
		await ticks(2)


func test_a_model_that_is_hidden_or_taken_away_gives_way_to_another():
	add_ground()
	var mover := add_mover(BODIES[1])
	var models := []
	for clips in [["idle"], ["bob"], ["idle"]]:
		models.append(Node3D.new())
		mover.add_child(models.back())
		add_player(models.back(), clips)
	var animator := add_part(mover, "Animator")
	for row in [
		[models[0].hide, 2],
		[models[2].hide, 2],
		[models[0].show, 0],
		[models[0].reparent.bind(self), 1]
	]:
		await ticks(2)
		row[0].call()
		await ticks(10)
		check_eq(animator.mixer, models[row[1]].get_child(0), str(row))


func test_a_missing_clip_is_reported_once_however_often_the_clips_change():
	expect_error('no clip or state "Stroll"')
	var mover := add_mover(BODIES[1])
	var player := add_player(mover, ["idle"])
	add_part(mover, "Animator", {"clips": {"walk": "Stroll"}})
	for index in 3:
		await ticks(2)
		player.get_animation_library("").add_animation("wave%d" % index, Animation.new())
	check_eq(player.current_animation, "idle")


func test_in_a_thread_group_it_and_a_model_each_say_so_once():
	var mover := add_mover(BODIES[1])
	for kind in ["Animator", "Model"]:
		expect_error("Lightfoot%s: following a mover works only on the main thread" % kind)
		add_part(mover, kind, {"process_thread_group": PROCESS_THREAD_GROUP_SUB_THREAD})
	await ticks(10)
	check_eq(mover.get_node("Animator").state, "idle")


func test_a_handler_may_use_the_animator_and_free_its_level():
	add_ground()
	for source in ["animator", "player"]:
		var level := Node3D.new()
		add_child(level)
		var mover := add_mover(BODIES[1])
		mover.reparent(level)
		var player := add_player(mover if source == "animator" else self, ["idle", "walk"])
		var animator := add_part(mover, "Animator", {"mixer": player})
		await ticks(3)
		mover.move_input = Vector2.RIGHT
		await (animator.state_changed if source == "animator" else player.current_animation_changed)
		check_eq(animator.state, "walk")
		animator.blend_time = 0.3
		level.free()
		await ticks(2)
		check(not is_instance_valid(animator))
