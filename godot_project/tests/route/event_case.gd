extends "res://tests/route/route_case.gd"
## Doors across the lane, and triggers that only the player sets off.

const SKIP := 1
const DOUBT := 2
const WEST := Vector3(-3, 0, 0)
const OPEN := '$"../Door/Shape".set_deferred("disabled", true)'


func before_each():
	super()
	player.collision_layer = 2


## A lane with a door before its exit.
func shut_lane() -> void:
	lane(-6, 6)
	exit_at(5.5)
	door("Door", 3.0)


## Gives `node` a script of these lines.
func code(node: Node, lines: Array) -> Node:
	var script := GDScript.new()
	script.source_code = "extends %s\n%s\n" % [node.get_class(), "\n".join(lines)]
	script.reload()
	node.set_script(script)
	return node


## An area whose script runs `action` on the `body` that enters.
func trigger(trigger_name: String, at: Vector3, action: String, members := []) -> Node:
	var lines := [
		"func _ready(): body_entered.connect(_entered)", "func _entered(body):\n\t" + action
	]
	return code(pad(trigger_name, at, "pickup.gd", {}), members + lines)


func check_claim(exit_code: int, part := "", options := {expect_unreachable = true}) -> void:
	await search(options)
	check(report.exit_code == exit_code, "\n".join(report.lines))
	if part:
		check_report(part)


func door(door_name: String, x: float) -> Node:
	return block(Vector3(x, -3, -6), Vector3(x + 0.3, 9, 6), door_name)


func pad(pad_name: String, at: Vector3, file: String, settings: Dictionary) -> Node:
	var corner := Vector3(0.2, 0, 0.2)
	var area := scripted(Area3D, file)
	area.collision_mask = player.collision_layer
	return block(at - corner, at + corner + Vector3.UP * 0.3, pad_name, area, settings)


func switch(switch_name: String, at: Vector3, settings: Dictionary) -> Node:
	return pad(switch_name, at, "switch.gd", settings)


func coins(from: float, count: int) -> void:
	for index in count:
		pad("Coin", Vector3(from + 0.5 * index, 0, -0.7), "pickup.gd", {})
