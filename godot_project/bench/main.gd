extends Node
## The main scene of a benchmark export. Its user arguments are `SUITE[/CASE]` and, optionally,
## the JSON file to write. Run it with `--headless --fixed-fps 60`.

const Suite := preload("res://bench/suite.gd")


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	var selection := arguments[0].split("/", true, 1) if arguments else PackedStringArray([""])
	var script := load("res://bench/%s/bench.gd" % selection[0]) as GDScript
	if script == null or not script.can_instantiate():
		get_tree().quit(1)
		return
	var result := _describe_run(selection[0])
	print("{suite} on {physics}: Godot {godot}, {processor}, {cores} cores".format(result))

	var suite: Suite = script.new()
	suite.case_filter = selection[1] if selection.size() > 1 else ""
	add_child(suite)
	await suite.run()
	if suite.rows.is_empty():
		push_error("No case's name contains '%s'." % suite.case_filter)
	var judged := suite.rows.filter(func(row: Dictionary) -> bool: return row.has("met"))
	var met := judged.filter(func(row: Dictionary) -> bool: return row["met"])
	print("\n%d targets met, %d missed" % [met.size(), judged.size() - met.size()])

	result["rows"] = suite.rows
	if arguments.size() > 1:
		FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(result, "\t"))
	get_tree().quit()


func _describe_run(suite_name: String) -> Dictionary:
	return {
		"suite": suite_name,
		"physics": ProjectSettings.get_setting("physics/3d/physics_engine"),
		"godot": Engine.get_version_info()["string"],
		"processor": OS.get_processor_name(),
		"cores": OS.get_processor_count(),
	}
