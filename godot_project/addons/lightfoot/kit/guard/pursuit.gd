extends RefCounted
## Judges a chase: which way the target is going, and whether the guard's hands or his crossbow are
## the way to get it.

const Crossbow := preload("crossbow.gd")
const Terrain := preload("terrain.gd")
## The seconds between two judgements.
const PERIOD := 0.25
## Between two judgements, a target that moves less than this is still.
const STILL := 0.1
## While he aims, he asks for a way again only once the target has moved this far.
const NEW_PLACE := 0.5
## A target whose feet are this near to the top of his head is standing on him.
const HEAD := Vector3(0.0, 1.8, 0.0)
const HEAD_REACH := 0.6

## Level, and of length 1 or 0.
var heading := Vector3.ZERO

var _body: VariableJumpBody
var _wait := 0.0
var _is_due := false
var _is_rising := false
# Where the target was at the last judgement, and where it was last found to be out of reach.
var _last_place := Vector3.ZERO
var _refuge := Vector3.ZERO


func _init(body: VariableJumpBody) -> void:
	_body = body


## Whether he can catch a target that is at [param offset] from him.
static func is_in_reach(offset: Vector3, catch_distance: float) -> bool:
	var is_near := maxf(offset.slide(Vector3.UP).length(), absf(offset.y)) <= catch_distance
	return is_near or offset.distance_to(HEAD) <= HEAD_REACH


## Where the way to [param place] ends. While that is not known, it is the place itself.
static func find_end(body: Node3D, navigator: LightfootNavigator, place: Vector3) -> Vector3:
	if not navigator or navigator.status != LightfootNavigator.STATUS_MOVING:
		return body.global_position
	var route := navigator.get_route()
	return route[-1] if route else place


func begin(place: Vector3) -> void:
	heading = Vector3.ZERO
	_last_place = place
	# A crowd spots in one tick. Where each guard stands spreads their judgements over the period.
	_wait = PERIOD * (0.2 + fposmod(_body.global_position.dot(Vector3(0.38, 0.0, 0.62)), 1.0))


## One tick, with the [param place] where he last saw the target.
func follow(place: Vector3, delta: float) -> void:
	_wait -= delta
	_is_due = _wait <= 0.0
	if _is_due:
		var travel := place - _last_place
		_wait = PERIOD
		_last_place = place
		_is_rising = travel.y > STILL
		if travel.slide(Vector3.UP).length() > STILL:
			heading = travel.slide(Vector3.UP).normalized()


## Raises the crossbow at one of the [param targets] that he cannot get to. Lowers it once he can.
## With no [param navigator], he can get to none.
func choose_weapon(
	targets: Array,
	crossbow: Crossbow,
	navigator: LightfootNavigator,
	terrain: Terrain,
	catch_distance: float
) -> void:
	if not _is_due:
		return
	if crossbow.is_aiming():
		if navigator and _last_place.distance_to(_refuge) > NEW_PLACE:
			_refuge = _last_place
			if navigator.get_travel_time(_refuge, catch_distance) < INF:
				crossbow.lower()
		return
	var status := navigator.status if navigator else LightfootNavigator.STATUS_UNREACHABLE
	# He lets a climber get to the top, where he may be able to follow.
	if _is_rising or not _body.is_grounded() or status == LightfootNavigator.STATUS_IDLE:
		return
	var is_on_his_way := status == LightfootNavigator.STATUS_MOVING
	var goal := terrain.ground(_last_place) if is_on_his_way else _last_place
	if is_in_reach(goal - find_end(_body, navigator, goal), catch_distance):
		return
	# His route lags behind a target that runs.
	if is_on_his_way and navigator.get_travel_time(goal, catch_distance) < INF:
		return
	for target: Node3D in targets:
		if target.global_position.distance_to(_last_place) < NEW_PLACE and crossbow.can_hit(target):
			_refuge = _last_place
			crossbow.aim_at(target)
			return


func capture_state() -> Dictionary:
	return {heading = heading, wait = _wait, last_place = _last_place, refuge = _refuge}


func restore_state(state: Dictionary) -> void:
	heading = state.get("heading", Vector3.ZERO)
	_wait = state.get("wait", 0.0)
	_last_place = state.get("last_place", Vector3.ZERO)
	_refuge = state.get("refuge", Vector3.ZERO)
