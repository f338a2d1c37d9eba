extends "res://tests/stealth/guard_case.gd"

const ABOVE := AHEAD + Vector3.UP * 4


func test_a_lamp_that_is_switched_off_hides_the_player_on_that_tick():
	var lamp := add_lamp(OmniLight3D.new(), {"position": ABOVE, "omni_range": 20.0})
	var guard := add_guard({"min_light_level": 0.2})
	var player := add_point()
	var target := add_target(player)
	var seen := watch(guard)
	await ticks(5)
	check_near(target.light_level, pow(1 - pow(4.0 / 20, 4), 2) / 4, 1e-5)
	lamp.hide()
	check_eq(target.light_level, 0.0)
	check_eq(guard.check_sight(player), GuardVision.SIGHT_TOO_DARK)
	check_eq(guard.time_to_spot_at(AHEAD), INF)
	await ticks()
	check_eq(seen.ticks("sight_lost"), [6])


func test_a_crate_shades_only_if_the_lamp_casts_shadows():
	var lamp := add_lamp(OmniLight3D.new(), {"position": ABOVE, "omni_range": 20.0})
	var target := add_target(add_player())
	var lit := target.light_level
	lamp.shadow_enabled = true
	check(lit > 0.3)
	check_eq(target.light_level, lit, "its own body casts no shadow on it")
	add_box(Vector3.ONE, ABOVE + Vector3.DOWN * 1.5, Vector3.ZERO, 4)
	check_eq(target.light_level, 0.0)
	lamp.shadow_opacity = 0.25
	check_near(target.light_level, lit * 0.75, 1e-6)
	Lightfoot.shadow_mask = 3
	check_eq(target.light_level, lit)
	Lightfoot.shadow_mask = 4
	lamp.shadow_enabled = false
	check_eq(target.light_level, lit)


func test_use_light_level_scales_the_rate():
	add_lamp(DirectionalLight3D.new(), {"light_energy": 0.25})
	var seen := watch(add_guard())
	add_target(add_point(), {"use_light_level": true})
	await ticks(120)
	check_eq(seen.ticks("player_spotted"), [120])


func test_a_roof_keeps_the_sun_off_but_the_floor_does_not():
	add_floor()
	add_box(Vector3(2, 0.2, 2), Vector3(0, 30, 0))
	var down := Vector3(-PI / 2, 0, 0)
	var sun := add_lamp(DirectionalLight3D.new(), {"rotation": down, "shadow_enabled": true})
	check_eq(Lightfoot.get_light_level(Vector3.ZERO, self), 0.0)
	check_near(Lightfoot.get_light_level(AHEAD, self), 1.0, 1e-6)
	sun.sky_mode = DirectionalLight3D.SKY_MODE_SKY_ONLY
	check_eq(Lightfoot.get_light_level(AHEAD, self), 0.0)


func test_a_spot_light_fades_to_nothing_at_its_rim():
	add_lamp(SpotLight3D.new(), {"spot_angle": 30.0, "spot_range": 10.0})
	var at := func(degrees): return Lightfoot.get_light_level(bearing(degrees), self)
	check(at.call(0) > at.call(20) and at.call(20) > at.call(29) and at.call(29) > 0.0)
	check_eq([at.call(31), at.call(180)], [0.0, 0.0])


func test_only_lights_of_the_group_and_of_the_world_add_up():
	add(DirectionalLight3D.new())
	var elsewhere := add(SubViewport.new(), {"own_world_3d": true})
	add_lamp(DirectionalLight3D.new()).reparent(elsewhere)
	check_eq(Lightfoot.get_light_level(AHEAD, self), 0.0)
	add_lamp(DirectionalLight3D.new(), {"light_energy": 0.5})
	add_lamp(DirectionalLight3D.new(), {"light_energy": 0.2, "light_negative": true})
	check_near(Lightfoot.get_light_level(AHEAD, self), 0.3, 1e-5)
	add_lamp(DirectionalLight3D.new(), {"light_energy": 9.0})
	check_eq(Lightfoot.get_light_level(AHEAD, self), 1.0)


func test_a_far_lamp_counts_as_soon_as_a_script_has_it_reach():
	var level := func(): return Lightfoot.get_light_level(AHEAD, self)
	var one_metre_off := pow(1 - pow(1.0 / 5, 4), 2)
	var holder := add(Node3D.new(), {"position": FAR})
	var lamp := add_lamp(OmniLight3D.new(), {"omni_range": 5.0})
	lamp.reparent(holder, false)
	check_eq(level.call(), 0.0)
	holder.position = AHEAD + Vector3.UP
	check_near(level.call(), one_metre_off, 1e-5, "its parent moved")
	lamp.omni_range = 0.9
	check_eq(level.call(), 0.0)
	lamp.omni_range = 2.0
	check_near(level.call(), pow(1 - pow(1.0 / 2, 4), 2), 1e-5, "its range grew")
	lamp.free()
	add(Node.new()).add_to_group("stealth_light")
	check_eq(level.call(), 0.0, "a node that is no light took its place")
	add_lamp(OmniLight3D.new(), {"position": AHEAD + Vector3.UP, "omni_range": 5.0})
	check_near(level.call(), one_metre_off, 1e-5)
