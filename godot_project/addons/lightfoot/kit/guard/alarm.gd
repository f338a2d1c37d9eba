## Calls a guard's colleagues to a place. A crowd spots a player in one and the same tick, so each
## caller goes through only those whom nobody has called there yet.

static var _tick := -1
# By a world and a place.
static var _uncalled: Dictionary[Array, Array] = {}


## A caller who [param steps_by_hand] may have many ticks in one of the engine's.
static func raise(caller: Node3D, place: Vector3, distance: float, steps_by_hand: bool) -> void:
	if steps_by_hand or _tick != Engine.get_physics_frames():
		_tick = Engine.get_physics_frames()
		_uncalled.clear()
	var key := [caller.get_world_3d().get_instance_id(), place]
	var origin := caller.global_position
	var too_far: Array[GuardVision] = []
	for entry: Variant in _uncalled[key] if key in _uncalled else Lightfoot.get_guards(caller):
		var colleague: GuardVision = entry if is_instance_valid(entry) else null
		if not colleague or colleague.alert_level == GuardVision.ALERT_SPOTTED:
			continue
		if colleague.global_position.distance_to(origin) < distance:
			colleague.raise_alert(place)
		else:
			too_far.append(colleague)
	_uncalled[key] = too_far
