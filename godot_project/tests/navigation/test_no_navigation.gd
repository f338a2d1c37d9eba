extends "res://tests/navigation/navigation_case.gd"
## A Godot whose navigation server does nothing, as in an export template that was built without it.

const ONE_PHYSICS_ENGINE := true
const COPY := "user://no_navigation"


func test_it_feels_its_way_and_says_so_once():
	var folder := ProjectSettings.globalize_path(COPY)
	DirAccess.make_dir_recursive_absolute(folder)
	for part in ["addons", "tests", ".godot"]:
		DirAccess.open(folder).create_link(ProjectSettings.globalize_path("res://" + part), part)
	var project := ConfigFile.new()
	project.set_value("", "config_version", 5)
	project.set_value("navigation", "3d/navigation_engine", "Dummy")
	project.save(COPY.path_join("project.godot"))
	expect_warning("has no 3D navigation")
	var script := "res://tests/navigation/without_navigation.gd"
	var game := start_godot(["--path", folder, "--fixed-fps", "60", "--script", script])
	check_eq(await game.finish(), 0)
	var ends := [ARRIVED, ARRIVED, UNREACHABLE].map(func(it): return "%d true" % it)
	check_eq(Array(game.lines_after("@ended")), ends)
