extends RefCounted
## The route finder's command line.

const USAGE := """
Usage: godot --headless --fixed-fps 60 --script %s -- SCENE --goal=PATH [OPTIONS]
  --goal=PATH           a node to reach, by its path from the scene's root; can be repeated
  --goal-group=NAME     each node in this group is a goal
  --radius=METRES       how near the feet must come to a goal that is no Area3D (1)
  --via=PATH[:ABILITY]  go here first, and press that ability; can be repeated
  --unseen              no guard may leave ALERT_CALM
  --without=NAME        an ability, or air_jump, jump, crouch or sprint; can be repeated
  --with=NAME           crouch or sprint, if a script works that button; can be repeated
  --min-slack=MS        each timed press must have a window this wide
  --avoid-group=NAME    the Area3Ds in this group kill; can be repeated
  --traps               also list the places that lead to no goal, and fail if there are any
  --expect-unreachable  fail if a goal is reached
  --save=FOLDER         write each route as GOAL.tres
  --json=FILE           write the report as JSON
  --floor               add to the JSON a point for each piece of floor that was reached
  --mover=PATH          the player's mover, if the scene has several
  --time-limit=SECONDS  of game time for one search (600)
  --step-limit=N        steps of the mover for all searches (5000000)
  --patience=SECONDS    of game time with no new place, after which there is no route (30)"""
## Each option's property of LightfootRouteFinder.
const PROPERTIES: Dictionary[String, StringName] = {
	"--goal": &"goals",
	"--goal-group": &"goal_group",
	"--radius": &"radius",
	"--via": &"via",
	"--unseen": &"unseen",
	"--without": &"without",
	"--with": &"with",
	"--min-slack": &"min_slack_ms",
	"--avoid-group": &"avoid_groups",
	"--traps": &"traps",
	"--expect-unreachable": &"expect_unreachable",
	"--mover": &"mover",
	"--time-limit": &"time_limit",
	"--step-limit": &"step_limit",
	"--patience": &"patience",
}

var scene := ""
var save_folder := ""
var json_file := ""
var wants_floor := false


## Sets up `finder`, and returns what is wrong with the arguments, if anything.
func read(arguments: PackedStringArray, finder: LightfootRouteFinder) -> String:
	for argument in arguments:
		var option := argument.get_slice("=", 0)
		var value := argument.substr(option.length() + 1)
		var problem := ""
		if option in PROPERTIES:
			problem = _set_property(finder, option, value)
		elif option == "--save" and value:
			save_folder = value
		elif option == "--json" and value:
			json_file = value
		elif argument == "--floor":
			wants_floor = true
		elif argument.begins_with("--"):
			problem = "%s is not an option, or lacks its value." % argument
		elif scene:
			problem = "give one scene, and not both %s and %s." % [scene, argument]
		else:
			scene = argument
		if problem:
			return problem
	return "" if scene else "give a scene, after `--`."


func _set_property(finder: LightfootRouteFinder, option: String, text: String) -> String:
	var property := PROPERTIES[option]
	var value: Variant = finder.get(property)
	if (value is bool) != text.is_empty():
		return ("%s takes no value." if text else "%s needs a value, after `=`.") % option
	if value is bool:
		value = true
	elif value is PackedStringArray:
		value += PackedStringArray([text])
	elif value is float and text.is_valid_float():
		value = text.to_float()
	elif value is int and text.is_valid_int():
		value = text.to_int()
	elif value is float or value is int:
		return "%s is %s, which is no number of the kind that it takes." % [option, text]
	else:
		value = text
	finder.set(property, value)
	return "" if finder.get(property) == value else "%s is out of range. See above." % option
