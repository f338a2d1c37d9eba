extends SceneTree
## Draws the manual's chart from the results of `cargo xtask bench stealth`:
##
##   godot --headless --path godot_project --script bench/stealth/chart.gd

const RESULTS := "res://../target/bench/stealth-%s.json"
const CHART := "res://../docs/images/guard-performance.svg"
## Each physics engine's name and colour.
const ENGINES := {"godot": ["Godot Physics", "#478cbf"], "jolt": ["Jolt", "#e08a2e"]}
const LEFT := 250
const TOP := 64
const ROW_HEIGHT := 36
const BAR_HEIGHT := 13
const PIXELS_PER_TIME := 14

var _shapes: PackedStringArray = []


func _init() -> void:
	var row_count := 0
	for engine: String in ENGINES:
		var path := ProjectSettings.globalize_path(RESULTS % engine)
		if not FileAccess.file_exists(path):
			push_error("There is no %s. Run `cargo xtask bench stealth` first." % path)
			quit(1)
			return
		var rows: Array = JSON.parse_string(FileAccess.get_file_as_string(path))["rows"]
		rows = rows.filter(func(row: Dictionary) -> bool: return row["name"] == "script / ours")
		_draw_engine(engine, rows)
		row_count = rows.size()
	_write(16, 26, "How many times faster GuardVision is than a GDScript guard", 'font-size="16"')
	var svg := '<svg xmlns="http://www.w3.org/2000/svg" width="760" height="%d" %s>\n%s\n%s\n</svg>\n'
	var style := 'font-family="sans-serif" font-size="12" fill="#222"'
	var paper := '<rect width="100%" height="100%" fill="#fff"/>'
	var text := svg % [TOP + row_count * ROW_HEIGHT + 8, style, paper, "\n".join(_shapes)]
	FileAccess.open(ProjectSettings.globalize_path(CHART), FileAccess.WRITE).store_string(text)
	quit()


func _draw_engine(engine: String, rows: Array) -> void:
	var place := ENGINES.keys().find(engine)
	var color: String = ENGINES[engine][1]
	_fill(LEFT + place * 130, 38, BAR_HEIGHT, color)
	_write(LEFT + place * 130 + 18, 49, ENGINES[engine][0])
	for index in rows.size():
		var speed_up: float = rows[index]["value"]
		var top := TOP + index * ROW_HEIGHT + place * (BAR_HEIGHT + 1)
		var width := roundi(speed_up * PIXELS_PER_TIME)
		_fill(LEFT, top, width, color)
		_write(LEFT + width + 5, top + 11, "%.1f" % speed_up)
		if place == 0:
			_write(LEFT - 10, top + 18, rows[index]["case"], 'text-anchor="end"')


func _fill(x: int, y: int, width: int, color: String) -> void:
	var rectangle := '<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>'
	_shapes.append(rectangle % [x, y, width, BAR_HEIGHT, color])


func _write(x: int, y: int, text: String, attributes := "") -> void:
	_shapes.append('<text x="%d" y="%d" %s>%s</text>' % [x, y, attributes, text.xml_escape()])
