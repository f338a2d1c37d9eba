extends "res://tests/case.gd"
## The base of the kit's tests: a floor, on which each test puts the kit's scenes.

const Guard := preload("res://addons/lightfoot/kit/guard/guard.gd")
const Yard := preload("res://tests/kit/yard.gd")

var yard: Yard


func before_each():
	yard = Yard.new()
	add_child(yard)
	await ticks(2)


## Fails if the condition does not hold within that many seconds.
func until(condition: Callable, seconds: float, message: String) -> bool:
	for _each in int(seconds * 60):
		if condition.call():
			break
		await ticks()
	return check(condition.call(), "never happened: " + message)


func until_task(guard, task, seconds):
	return await until(func(): return guard.task == task, seconds, Guard.Task.keys()[task])


func until_at(guard, place: Vector3, seconds):
	return await until(func(): return guard.position.distance_to(place) < 0.4, seconds, str(place))
