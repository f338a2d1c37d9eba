extends "res://tests/case.gd"
## The route finder gets to the moonstone unseen by each way, when it is denied the other two.
## Nothing tells it where to go. The common options only keep the searches short.

const ONE_PHYSICS_ENGINE := true
const FIND := "--fixed-fps 60 --script res://addons/lightfoot/level_check/find.gd --"
const QUESTION := "game/main.tscn --goal=Moonstone --unseen"
const COMMON := "--patience=8 --time-limit=60 --without=sprint --ignore=Props"
const ON_FOOT := "--without=jump --without=Climb"


## Returns the report's sentence on the route.
func find(options: Array) -> String:
	var search := start_godot(" ".join([FIND, QUESTION, COMMON] + options).split(" "))
	check_eq(await search.finish(600.0), 0)
	return "".join(search.lines_after("Moonstone: reached unseen"))


func test_by_the_key():
	var route := await find([ON_FOOT, "--without=takedown"])
	check("by Key, then Door/Handle:Use." in route, route)


func test_by_the_roofs():
	var route := await find(["--without=Use"])
	check("jump at" in route and not ", by " in route, route)


func test_by_force():
	var route := await find([ON_FOOT, "--ignore=Key", "--ignore=Door"])
	check("by Guards/Sentry/Knockout/Takedown:Use." in route, route)
