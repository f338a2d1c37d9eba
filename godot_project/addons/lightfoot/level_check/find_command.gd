extends Node
## Reads the command line, runs a LightfootRouteFinder, and quits with the verdict.

const Options := preload("find_options.gd")
const Report := preload("report.gd")
const ScriptErrors := preload("script_errors.gd")

var _options := Options.new()
var _finder := LightfootRouteFinder.new()
var _script_errors := ScriptErrors.new()
# The level's scripts may take this node out of the tree, by quitting.
@onready var _tree := get_tree()


func _ready() -> void:
	name = "RouteFinder"
	process_mode = PROCESS_MODE_ALWAYS
	OS.add_logger(_script_errors)
	add_child(_finder)
	var problem := _prepare()
	var report := _not_checked(problem)
	if problem.is_empty():
		_finder.progressed.connect(func(text: String) -> void: print(text))
		_finder.find()
		report = await _finder.finished
	OS.remove_logger(_script_errors)
	if _script_errors.seen:
		report = _not_checked(ScriptErrors.PROBLEM)
	problem = _save_routes(report)
	problem = _save_json(report) if problem.is_empty() else problem
	var lines: PackedStringArray = report.lines
	if problem:
		lines[-1] = "NOT CHECKED: " + problem
	print("\n".join(lines))
	_tree.quit(Report.Verdict.NOT_CHECKED if problem else report.exit_code)


func _process(_delta: float) -> void:
	if _script_errors.seen:
		_finder.cancel()


## Returns what is wrong, if anything.
func _prepare() -> String:
	var problem := _options.read(OS.get_cmdline_user_args(), _finder)
	if problem:
		print(Options.USAGE.strip_edges() % (_tree.get_script() as Script).resource_path)
		return problem
	if ResourceLoader.exists(_options.scene):
		_finder.level = load(_options.scene) as PackedScene
	if _finder.level == null:
		return "%s is not a scene that can be loaded." % _options.scene
	# Now, and not after a long search.
	for folder: String in [_options.save_folder, _options.json_file.get_base_dir()]:
		if folder and DirAccess.make_dir_recursive_absolute(folder) != OK:
			return "the folder %s cannot be made. Give another." % folder
	return ""


## Adds each route's `file` to its goal.
func _save_routes(report: Dictionary) -> String:
	for goal: Dictionary in report.goals:
		var goal_name: String = goal.name
		var replay: LightfootReplay = goal.replay
		if replay and _options.save_folder:
			var file := _options.save_folder.path_join(goal_name.validate_filename() + ".tres")
			var error := ResourceSaver.save(replay, file)
			if error != OK:
				return "%s could not be written: %s." % [file, error_string(error)]
			goal.file = file
	return ""


func _save_json(report: Dictionary) -> String:
	if _options.json_file.is_empty():
		return ""
	var data: Dictionary = _plain(report)
	data.erase("exit_code")
	if not _options.wants_floor:
		data.erase("floor")
	for goal: Dictionary in data.goals:
		goal.erase("replay")
	var file := FileAccess.open(_options.json_file, FileAccess.WRITE)
	if file and file.store_line(JSON.stringify(data, "", false)):
		return ""
	return "%s could not be written. Give another --json." % _options.json_file


## A copy with each point as a list of three numbers.
func _plain(value: Variant) -> Variant:
	if value is Vector3:
		var point: Vector3 = value
		return [snappedf(point.x, 0.001), snappedf(point.y, 0.001), snappedf(point.z, 0.001)]
	if value is Array or value is PackedVector3Array:
		var items := []
		for item: Variant in value:
			items.append(_plain(item))
		return items
	if value is Dictionary:
		var entries := {}
		for key: Variant in value:
			entries[key] = _plain(value[key])
		return entries
	return value


func _not_checked(problem: String) -> Dictionary:
	return {
		goals = [],
		traps = [],
		floor = [],
		steps = 0,
		exhausted = false,
		lines = PackedStringArray(["NOT CHECKED: " + problem]),
		exit_code = Report.Verdict.NOT_CHECKED,
	}
