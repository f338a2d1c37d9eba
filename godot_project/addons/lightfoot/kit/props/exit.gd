extends LightfootInteractable
## The way out. It opens once enough loot is taken, and then shows how the heist went.

## The player has got away. It comes once.
signal reached

const Speaker := preload("../sounds/speaker.gd")
## The kit's player cannot be caught while it is in this group.
const ESCAPED := &"lightfoot_escaped"

## The value of the loot that has to be taken first.
@export_range(0, 1000, 1, "or_greater") var loot_needed := 0:
	set(value):
		loot_needed = value
		_update()
## What it shows once it is reached. Its child called Text gets [method describe]. Clear it to show
## an ending of your own.
@export var summary: PackedScene
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene,Mesh") var model: Resource
@export var sound: AudioStream

## The value of the loot that has been taken in this level.
var loot := 0
## Seconds of play, until it is reached.
var time := 0.0
## How often a chase has begun. Several guards in one chase count once.
var times_seen := 0
var is_reached := false

var _is_chased := false
var _escaper: Node
var _summary: Node

@onready var _shape: CollisionShape3D = $Shape
@onready var _sign: Label3D = $Sign
@onready var _speaker: Speaker = $Speaker


func _ready() -> void:
	Lightfoot.player_spotted.connect(_on_player_spotted)
	Lightfoot.player_lost.connect(_on_player_lost)
	_update()


func _physics_process(delta: float) -> void:
	if not is_reached:
		time += delta


## Loot calls this as it is taken.
func count_loot(piece: Node3D, _by: Node3D, value: int) -> void:
	if piece.get_world_3d() == get_world_3d():
		loot += value
		_update()


## The time, the loot and how often the player was seen, on three lines.
func describe() -> String:
	var sightings := tr("Times seen %d") % times_seen if times_seen else tr("Never seen")
	return tr("Time %d:%02d\nLoot %d\n%s") % [time / 60.0, fmod(time, 60.0), loot, sightings]


func capture_state() -> Dictionary:
	var has_escaper := is_instance_valid(_escaper) and _escaper.is_inside_tree()
	return {
		loot = loot,
		time = time,
		times_seen = times_seen,
		is_reached = is_reached,
		is_chased = _is_chased,
		escaper = get_path_to(_escaper) if has_escaper else NodePath(),
	}


func restore_state(state: Dictionary) -> void:
	loot = state.loot
	time = state.time
	times_seen = state.times_seen
	is_reached = state.is_reached
	_is_chased = state.is_chased
	_let_go(get_node_or_null(state.escaper as NodePath))
	_update()


func _update() -> void:
	if not is_node_ready():
		return
	# With no shape it cannot be reached, which the route finder and the level check see too.
	var is_short := loot < loot_needed
	_shape.set_deferred(&"disabled", is_short)
	_sign.text = "Exit\n%d more loot" % (loot_needed - loot) if is_short else "Exit"
	if _summary:
		_summary.free()
		_summary = null
	if is_reached and summary:
		_summary = summary.instantiate()
		_summary.get_node(^"Text").set(&"text", tr("You got away!") + "\n" + describe())
		add_child(_summary)


func _let_go(escaper: Node) -> void:
	if is_instance_valid(_escaper):
		_escaper.remove_from_group(ESCAPED)
	_escaper = escaper
	if escaper:
		escaper.add_to_group(ESCAPED)


func _on_used(by: Node3D) -> void:
	if is_reached or loot < loot_needed or by.get(&"is_caught"):
		return
	is_reached = true
	_let_go(by)
	_update()
	_speaker.say(sound)
	reached.emit()


func _on_player_spotted(_guard: GuardVision, player: Node3D) -> void:
	if is_reached or _is_chased or not is_inside_tree() or not player:
		return
	if player.get_world_3d() == get_world_3d():
		_is_chased = true
		times_seen += 1


func _on_player_lost(_guard: GuardVision, player: Node3D) -> void:
	var is_after := func(guard: GuardVision) -> bool: return guard.is_spotted(player)
	_is_chased = _is_chased and player != null and Lightfoot.get_watchers(player).any(is_after)
