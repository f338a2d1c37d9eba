extends "res://tests/case.gd"
## The multiplayer example, with a process for each peer.

const Relay := preload("res://tests/multiplayer/relay.gd")


## With 100 ms of delay and 5% loss each way. One client walks into the guard's beam and is thrown
## back. The other climbs steps and jumps.
func test_all_end_at_the_same_positions_and_hear_of_one_spotting():
	tick_limit = 100_000
	var server := _start("server", ["--server", "--port=0"])
	var port := int(await server.line("Serving on port"))
	var relays := [Relay.new(port, run_seed()), Relay.new(port, run_seed() + 1)]
	relays.map(add_child)
	var intruder := _start("intruder", ["--join=127.0.0.1", "--port=%d" % relays[0].port()])
	var climber := _start("climber", ["--join=127.0.0.1", "--port=%d" % relays[1].port()])
	var peers: Array[ChildProcess] = [intruder, climber, server]

	check(int(await intruder.line("corrections")) > 0, "the throw was not predictable")
	check_eq(await climber.line("corrections"), "0", "nothing surprised the climber")
	await _wait_for_agreement(peers)
	var ends: Dictionary = str_to_var(_positions(server))
	check_eq(ends.size(), 2)
	check(ends.values().any(func(at): return absf(at.y - 0.9) < 0.01), "one is on the top step")
	for client in [intruder, climber]:
		check_eq(_positions(client), _positions(server))
		check_near(float(await client.line("first tick")), 5.0 / 60.0, 0.001, "it predicts")

	await _stop("intruder", intruder)
	await _wait_for_agreement([climber, server])
	await _stop("server", server)
	await climber.line("The server has gone")
	await _stop("climber", climber)
	for peer in peers:
		check_eq(peer.lines_after("alarm").size(), 1)
		check_eq(peer.lines_after("alarm"), server.lines_after("alarm"))
		check_eq(peer.lines_after("guard ran").size(), 1 if peer == server else 0)
		check(float(await peer.line("awareness")) > 0.5, "the guard's meter is replicated")
	check_eq(intruder.lines_after("You were spotted").size(), 1)
	for relay in relays:
		check_near(float(relay.dropped) / (relay.passed + relay.dropped), Relay.LOSS, 0.035)


func test_a_dash_and_a_wall_jump_are_predicted_with_no_correction_on_a_clean_connection():
	tick_limit = 100_000
	var server := _start("server", ["--server", "--port=0"])
	var port := int(await server.line("Serving on port"))
	var acrobat := _start("acrobat", ["--join=127.0.0.1", "--port=%d" % port])
	check_near(float(await acrobat.line("dashed")), 3.0, 0.01, "it predicts")
	check_eq(await acrobat.line("corrections"), "0")
	check(int(await acrobat.line("confirmed")) > 130, "the server has confirmed every move")
	await _wait_for_agreement([acrobat, server])
	check_eq(_positions(acrobat), _positions(server))
	for peer: ChildProcess in [acrobat, server]:
		check_eq(Array(peer.lines_after("move")), ["dash", "wall jump", "dash"])
	await _stop("acrobat", acrobat)
	await _stop("server", server)


func _start(role: String, options: Array) -> ChildProcess:
	var script := ["--script", "res://tests/multiplayer/peer.gd", "--", "--role=" + role]
	return start_godot(script + options)


func _stop(role: String, peer: ChildProcess) -> void:
	FileAccess.open("user://stop " + role, FileAccess.WRITE)
	check_eq(await peer.finish(), 0)
	DirAccess.remove_absolute("user://stop " + role)


func _positions(peer: ChildProcess) -> String:
	return peer.lines_after("positions")[-1]


## Until they have agreed for a second, or for 20 seconds at most.
func _wait_for_agreement(peers: Array[ChildProcess]) -> void:
	var start := Time.get_ticks_msec()
	var last_difference := start
	while Time.get_ticks_msec() < mini(last_difference + 1000, start + 20_000):
		OS.delay_msec(2)
		await ticks()
		if peers.any(func(peer): return _positions(peer) != _positions(peers[0])):
			last_difference = Time.get_ticks_msec()
