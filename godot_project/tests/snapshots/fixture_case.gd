extends "res://tests/case.gd"
## The base of the tests of what releases stored. Users have such files, so a failure is mended in
## the code, never by making the fixtures again.

const FOLDER := "res://tests/snapshots/fixtures/"


## Each line has a class, words for its state, what scripts saw of it, and its bytes.
func listed(version: int, kind: String) -> Array:
	var states := []
	for line in FileAccess.get_file_as_string(FOLDER + "v%d_states.tsv" % version).split("\n"):
		var row := line.split("\t")
		if row[0] == kind:
			states.append({name = row[1], shown = str_to_var(row[2]), bytes = row[3].hex_decode()})
	return states


func stored(version: int, kind: String, title: String) -> Dictionary:
	return listed(version, kind).filter(func(state): return state.name == title)[0]


func check_shown(object: Object, state: Dictionary) -> void:
	for key: String in state.shown:
		var value: Variant = object.call(key) if object.has_method(key) else object.get(key)
		var about := "%s %s: %s" % [object.get_class(), state.name, key]
		if typeof(value) in [TYPE_FLOAT, TYPE_VECTOR2, TYPE_VECTOR3]:
			check_near(value, state.shown[key], 1e-5, about)
		else:
			check_eq(value, state.shown[key], about)
