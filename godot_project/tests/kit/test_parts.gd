extends "res://tests/kit/kit_case.gd"
## Any part of a kit scene may go. The harness fails a test on any error.

## Parts of a model, whose clips would miss them.
const MODELS := ["Thief/Stance/", "Watchman/Hips"]


func _parts_of(scene: String) -> Array:
	var root: Node = load(Yard.KIT % scene).instantiate()
	var paths := root.find_children("*").map(func(it): return str(root.get_path_to(it)))
	root.free()
	return paths.filter(func(path): return not MODELS.any(func(it): return path.begins_with(it)))


func test_the_game_goes_on_without_any_one_part():
	var nodes := {"player": null, "guard": null, "hud": null}
	for scene in nodes:
		for path in _parts_of(scene):
			for how in ["freed", "removed"]:
				for each in nodes:
					nodes[each] = yard.add(each, Vector3.FORWARD * 5 * int(each == "player"))
				nodes.guard.get_node("Looks").cone_distance = 28.0
				nodes.player.use_input_actions = false
				nodes.player.steer(Vector3.RIGHT)
				await ticks(2)
				var part: Node = nodes[scene].get_node(path)
				if how == "freed":
					part.free()
				else:
					part.get_parent().remove_child(part)
				await ticks(3)
				check(nodes.player.position.x > 0.1, "%s/%s %s" % [scene, path, how])
				check(not Lightfoot.capture_level(yard).is_empty(), "it can be saved")
				for node in nodes.values() + [part]:
					if is_instance_valid(node):
						node.free()


func test_a_guard_with_no_spot_light_still_catches():
	yard.add("guard").vision.spot_light = null
	var player = yard.add("player", Vector3(0, 0, -3))
	await until(func(): return player.is_caught, 4, "the catch")


func test_a_guard_who_is_knocked_out_goes_dark_until_he_wakes():
	var guard = yard.add("guard")
	var light := func(): return Lightfoot.get_light_level(Vector3(0, 1, -3), yard)
	var save := Lightfoot.capture_level(yard)
	check(light.call() > 0.1)
	guard.vision.enabled = false
	await ticks()
	check_eq(light.call(), 0.0)
	for path in ["GuardVision/Lantern/Beam", "Watchman/Hips/Lamp"]:
		check(not guard.get_node(path).is_visible_in_tree(), path)
	check_eq(Lightfoot.restore_level(yard, save), OK)
	await ticks()
	check(light.call() > 0.1 and guard.get_node("Watchman/Hips/Lamp").visible)


func test_a_lantern_that_the_game_has_put_out_stays_out():
	var guard = yard.add("guard")
	guard.vision.spot_light.hide()
	for is_awake in [false, true]:
		guard.vision.enabled = is_awake
		await ticks(2)
	check(not guard.vision.spot_light.visible)
