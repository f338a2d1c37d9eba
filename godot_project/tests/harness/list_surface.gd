extends SceneTree
## Prints every class, member and setting that the extension registers, one fact a line.

const HEADINGS := PROPERTY_USAGE_CATEGORY | PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP


func _initialize() -> void:
	for type in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION and _is_public(type):
			_list_class(type)
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("lightfoot/"):
			var default := _literal(ProjectSettings.property_get_revert(setting.name))
			_report("setting %s: %s = %s" % [setting.name, _type_of(setting), default])
	quit()


# A script cannot name a class that is registered as internal.
func _is_public(type: String) -> bool:
	var script := GDScript.new()
	script.source_code = "var value: %s" % type
	Engine.print_error_messages = false
	var compiles := script.reload() == OK
	Engine.print_error_messages = true
	return compiles


func _list_class(type: String) -> void:
	var kind := "singleton" if Engine.has_singleton(type) else "class"
	_report("%s %s, extends %s" % [type, kind, ClassDB.get_parent_class(type)])
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		var value := ClassDB.class_get_integer_constant(type, constant)
		_report("%s constant %s = %d" % [type, constant, value])
	for info in ClassDB.class_get_signal_list(type, true):
		_report("%s signal %s(%s)" % [type, info.name, _parameters(info)])
	for info in ClassDB.class_get_method_list(type, true):
		var word := "static method" if info.flags & METHOD_FLAG_STATIC else "method"
		var returned := _type_of(info["return"], "void")
		_report("%s %s %s(%s) -> %s" % [type, word, info.name, _parameters(info), returned])
	_list_properties(type)


func _list_properties(type: String) -> void:
	var own := ClassDB.class_get_property_list(type, true).map(func(info): return info.name)
	for info in ClassDB.class_get_property_list(type):
		if info.usage & HEADINGS:
			continue
		var default := _default_of(type, info.name)
		if info.name in own:
			var stored: bool = info.usage & PROPERTY_USAGE_STORAGE
			var remark := " = " + default if stored else ", not stored"
			_report("%s property %s: %s%s" % [type, info.name, _type_of(info), remark])
		elif default != _default_of(ClassDB.get_parent_class(type), info.name):
			_report("%s property %s, inherited = %s" % [type, info.name, default])


func _default_of(type: String, property: String) -> String:
	return _literal(ClassDB.class_get_property_default_value(type, property))


func _parameters(method: Dictionary) -> String:
	var required: int = method.args.size() - method.default_args.size()
	var parameters: PackedStringArray = []
	for index in method.args.size():
		var text := "%s: %s" % [method.args[index].name, _type_of(method.args[index])]
		if index >= required:
			text += " = " + _literal(method.default_args[index - required])
		parameters.append(text)
	return ", ".join(parameters)


func _type_of(info: Dictionary, nothing := "Variant") -> String:
	if info.type == TYPE_NIL:
		return "Variant" if info.usage & PROPERTY_USAGE_NIL_IS_VARIANT else nothing
	if info.type == TYPE_ARRAY and info.hint_string:
		# In an exported array, numbers for the inspector come before the class.
		return "Array[%s]" % info.hint_string.split(":")[-1]
	return String(info["class_name"]) if info["class_name"] else type_string(info.type)


func _literal(value: Variant) -> String:
	if typeof(value) == TYPE_OBJECT:
		return value.get_class() if value else "null"
	return var_to_str(value).replace("\n", " ")


func _report(fact: String) -> void:
	print("@surface ", fact)
