extends "res://tests/harness/list_surface.gd"
## Prints the manual's reference: each class as the engine reports it, with the editor's help texts.

const NOTE := "<!-- `cargo xtask reference` writes this page from the Rust doc comments. -->\n"
const MARKDOWN := {
	"[code]": "`", "[/code]": "`", "[b]": "**", "[/b]": "**", "[i]": "*", "[/i]": "*", "[br]": "\n"
}

# By class, then by "kind name", such as "signal jumped".
var _help := {}


func _initialize() -> void:
	for xml: String in Engine.get_singleton("Lightfoot").get("_debug_help"):
		_read_help(xml)
	var types := _help.keys().filter(_is_public)
	types.sort()
	var index := []
	for type: String in types:
		_print_page(_file_of(type), _page(type))
		var link := "[%s](%s)" % [type, _file_of(type)]
		index.append([link, _text(type, "brief_description")])
	var lead := "# Class reference\n\nThe editor shows the same text when you press F1.\n"
	_print_page("README.md", lead + _table("", ["class", "what it is"], index))
	quit()


func _read_help(xml: String) -> void:
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var texts := {}
	var key := ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT:
			texts[key] = texts.get(key, "") + parser.get_node_data()
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var tag := parser.get_node_name()
			if tag == "class":
				_help[parser.get_named_attribute_value("name")] = texts
			elif tag in ["member", "method", "signal", "constant"]:
				key = "%s %s" % [tag, parser.get_named_attribute_value("name")]
			elif tag == "brief_description" or key == "brief_description":
				key = tag


func _page(type: String) -> String:
	var kind := "A singleton" if Engine.has_singleton(type) else "Extends"
	if not Engine.has_singleton(type):
		kind += " " + ClassDB.get_parent_class(type)
	var page := "# %s\n\n%s. %s\n" % [type, kind, _text(type, "brief_description")]
	if _help[type].get("description", "").strip_edges():
		page += "\n%s\n" % _text(type, "description")
	return page + _properties(type) + _methods(type) + _signals(type) + _constants(type)


func _properties(type: String) -> String:
	var groups := {"Properties": []}
	var group := "Properties"
	var runtime := []
	for info in ClassDB.class_get_property_list(type, true):
		if info.usage & HEADINGS:
			group = "Properties: " + info.name
			groups[group] = []
			continue
		var row := [_code(info.name), _type_of(info), _text(type, "member " + info.name)]
		if info.usage & PROPERTY_USAGE_EDITOR:
			row.insert(2, _default_with_unit(type, info))
			groups[group].append(row)
		else:
			runtime.append(row)
	var text := ""
	for title: String in groups:
		text += _table(title, ["property", "type", "default", "meaning"], groups[title])
	return text + _table("Properties for scripts", ["property", "type", "meaning"], runtime)


func _default_with_unit(type: String, info: Dictionary) -> String:
	var value: Variant = ClassDB.class_get_property_default_value(type, info.name)
	var text := _code(String.num(value, 3) if value is float else _literal(value))
	for hint: String in info.hint_string.split(","):
		if hint.begins_with("suffix:"):
			text += " " + hint.trim_prefix("suffix:")
		elif hint == "degrees":
			text += "°"
	return text


func _methods(type: String) -> String:
	var accessors := []
	for info in ClassDB.class_get_property_list(type, true):
		accessors.append(String(ClassDB.class_get_property_getter(type, info.name)))
		accessors.append(String(ClassDB.class_get_property_setter(type, info.name)))
	var rows := []
	for info in ClassDB.class_get_method_list(type, true):
		if info.name not in accessors:
			var returned := _type_of(info["return"], "void")
			var signature := "%s(%s) -> %s" % [info.name, _parameters(info), returned]
			rows.append([_code(signature), _text(type, "method " + info.name)])
	rows.sort()
	return _table("Methods", ["method", "what it does"], rows)


func _signals(type: String) -> String:
	var rows := []
	for info in ClassDB.class_get_signal_list(type, true):
		var signature := "%s(%s)" % [info.name, _parameters(info)]
		rows.append([_code(signature), _text(type, "signal " + info.name)])
	rows.sort()
	return _table("Signals", ["signal", "when"], rows)


func _constants(type: String) -> String:
	var rows := []
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var value := ClassDB.class_get_integer_constant(type, constant)
		rows.append([_code(constant), str(value), _text(type, "constant " + constant)])
	return _table("Constants", ["constant", "value", "meaning"], rows)


func _table(title: String, columns: Array, rows: Array) -> String:
	if rows.is_empty():
		return ""
	var text := "\n## %s\n" % title if title else ""
	text += "\n%s|%s\n" % [_row(columns), "---|".repeat(columns.size())]
	for row: Array in rows:
		text += _row(row)
	return text


func _row(cells: Array) -> String:
	var escaped := cells.map(func(cell): return cell.replace("|", "\\|").replace("\n", "<br>"))
	return "| %s |\n" % " | ".join(escaped)


func _text(type: String, key: String) -> String:
	var text: String = _help[type].get(key, "").strip_edges()
	if text.is_empty():
		print("@missing %s %s" % [type, key])
	for tag: String in MARKDOWN:
		text = text.replace(tag, MARKDOWN[tag])
	return text


func _code(text: String) -> String:
	return "`%s`" % text


func _file_of(type: String) -> String:
	return type.to_kebab_case() + ".md"


func _print_page(file: String, text: String) -> void:
	print("@page ", JSON.stringify([file, NOTE + text]))
