extends LightfootLevelCheck
## The level check, for a script to await. Add it to the tree, outside any scene that the game may
## reload.


## Starts on this tick, or on the next if called between ticks. It returns as the tick after the
## replay's last begins, before any node has moved. If it cannot start, it returns null.
func run(mover: Node3D, replay: LightfootReplay) -> LightfootCheckReport:
	if start(mover, replay) != OK:
		return null
	return await finished
