extends "res://tests/sample/example_case.gd"


## A full jump is 28 ticks to its top.
func _leap(held_ticks: int) -> void:
	await open("ability")
	press(KEY_RIGHT)
	await ticks(22)
	press(KEY_SPACE)
	await ticks(held_ticks)
	release(KEY_SPACE)
	await ticks(130 - held_ticks)
	release(KEY_RIGHT)
	await ticks(30)


func test_a_glide_crosses_the_gap():
	await _leap(130)
	check(player.is_grounded() and player.position.x > 3.0, "it is at %s" % player.position)


func test_a_full_jump_does_not():
	await _leap(28)
	check(player.position.x < 3.0, "it is at %s" % player.position)
