extends "res://tests/case.gd"
## The base of the tests of LightfootSaves: a `level` from a file, and its `saves`.

const COIN := preload("coin.tscn")
const GUARD := preload("res://addons/lightfoot/kit/guard.tscn")
const VAULT := preload("vault.tscn")

var level: Node3D
var saves: LightfootSaves


func before_each():
	add_floor()
	open_level()


## As a new game would have it.
func open_level(scene := VAULT) -> void:
	if is_instance_valid(level):
		level.free()
	level = scene.instantiate()
	add_child(level)
	saves = level.get_node("Saves")
	saves.folder = "user://slots-%d" % get_instance_id()


func coin_names() -> Array:
	return level.get_node("Coins").get_children().map(func(coin): return str(coin.name))


func check_refused(message: String, code: Error, slot := "quick") -> void:
	var before := saves.capture()
	var signals := watch(saves)
	expect_error(message)
	check_eq(saves.load_slot(slot), code)
	check(saves.capture() == before, "nothing has changed")
	check_eq(signals.names(), [])
