extends Node3D
## Lets a guard be taken down from behind, and his body be carried, hidden and found.

signal knocked_out
signal woke

## Where a carrier who has no child [code]Use[/code] holds him, from its origin.
const SHOULDERS := Vector3(0.0, 1.3, 0.0)
## He lies along his own Z, so this puts him across the carrier's shoulders.
const ACROSS := Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(0.0, -0.15, 0.0))

## Off, the player cannot take him down. Scripts still can.
@export var enabled := true
## Switch it on in the editor to start with a body. Setting it emits no signal.
@export var is_down := false:
	set(value):
		if value != is_down:
			is_down = value
			_down_time = 0.0
			if is_node_ready():
				_show_state()
## He wakes by himself after lying for this long. 0 is never.
@export_range(0.0, 300.0, 1.0, "or_greater", "suffix:s") var wake_time := 0.0
@export var carry_prompt := "Carry"
@export var drop_prompt := "Drop"
@export var body: VariableJumpBody
@export var vision: GuardVision

## Who carries him, or null. Read-only.
var carrier: Node3D

var _down_time := 0.0
var _is_carried := false
var _steps_by_itself := true
# Those who walk over his body, and would otherwise push it about.
var _passed_by: Array[Node] = []

@onready var _takedown: LightfootInteractable = get_node_or_null(^"Takedown")
@onready var _carry: LightfootInteractable = get_node_or_null(^"Carry")
@onready var _evidence: LightfootEvidence = get_node_or_null(^"Evidence")


func _ready() -> void:
	if is_down:
		_show_state()


func _physics_process(delta: float) -> void:
	if is_instance_valid(_takedown):
		_takedown.enabled = _can_be_taken_down()
	if not is_down:
		return
	_pass_targets()
	if is_instance_valid(vision) and vision.enabled:
		wake()
	elif _is_carried:
		_ride()
	else:
		_down_time += delta
		if wake_time > 0.0 and _down_time >= wake_time:
			wake()


func _exit_tree() -> void:
	_set_carrier(null)


func knock_out() -> void:
	if is_down:
		return
	# It also takes him off a ladder.
	if not body.is_grounded():
		body.teleport(body.global_position)
	if is_instance_valid(_evidence):
		_evidence.reset()
	is_down = true
	knocked_out.emit()


## He gets up, and searches round where he lay.
func wake() -> void:
	if not is_down:
		return
	drop()
	is_down = false
	if is_instance_valid(vision):
		vision.raise_alert(body.global_position)
	woke.emit()


## Puts a guard who is down on the shoulders of [param by], unless somebody is there already.
func pick_up(by: Node3D) -> void:
	var use := by.get_node_or_null(^"Use")
	if is_down and not _is_carried and not (use and is_instance_valid(use.get(&"carried"))):
		_set_carrier(by)
		_ride()


## Lays him at his carrier's feet, from where he falls or sinks.
func drop() -> void:
	if not _is_carried:
		return
	body.teleport(carrier.global_position if _has_carrier() else body.global_position)
	_set_carrier(null)
	if is_instance_valid(_evidence):
		_evidence.reset()


func capture_state() -> Dictionary:
	var path := get_path_to(carrier) if _has_carrier() else NodePath()
	return {is_down = is_down, down_time = _down_time, carrier = path}


func restore_state(state: Dictionary) -> void:
	is_down = state.get("is_down", false)
	_down_time = state.get("down_time", 0.0)
	_set_carrier(get_node_or_null(state.get("carrier", NodePath()) as NodePath) as Node3D)


func _can_be_taken_down() -> bool:
	var is_chasing := is_instance_valid(vision) and vision.alert_level == GuardVision.ALERT_SPOTTED
	return enabled and not is_down and not is_chasing


func _show_state() -> void:
	body.crouch_input = is_down
	_pass_targets()
	if not is_down:
		_set_carrier(null)
	for part: Variant in [_carry, _evidence]:
		if is_instance_valid(part):
			part.enabled = is_down
	if is_instance_valid(_takedown):
		_takedown.enabled = _can_be_taken_down()
	if is_instance_valid(vision):
		vision.enabled = not is_down


func _pass_targets() -> void:
	if not is_down or not is_instance_valid(vision):
		for other: Node in _passed_by.duplicate():
			_block(other)
		return
	for target in get_tree().get_nodes_in_group(vision.target_group):
		if target is PhysicsBody3D and target not in _passed_by:
			_passed_by.append(target)
			body.add_collision_exception_with(target)
			# Godot reports an error for an exception that has outlived its body.
			target.tree_exiting.connect(_block.bind(target))


func _block(other: Node) -> void:
	_passed_by.erase(other)
	body.remove_collision_exception_with(other)
	other.tree_exiting.disconnect(_block.bind(other))


func _set_carrier(next: Node3D) -> void:
	if _is_carried:
		body.auto_step = _steps_by_itself
		var use := carrier.get_node_or_null(^"Use") if is_instance_valid(carrier) else null
		if use and use.get(&"carried") == body:
			use.set(&"carried", null)
	carrier = next
	_is_carried = next != null
	if _is_carried:
		_steps_by_itself = body.auto_step
		body.auto_step = false
		if carrier.has_node(^"Use"):
			carrier.get_node(^"Use").set(&"carried", body)
	if is_instance_valid(_carry):
		_carry.prompt = drop_prompt if _is_carried else carry_prompt


func _has_carrier() -> bool:
	return is_instance_valid(carrier) and carrier.is_inside_tree()


func _ride() -> void:
	if not _has_carrier():
		drop()
		return
	var use := carrier.get_node_or_null(^"Use")
	var shoulders := carrier.global_transform.translated(SHOULDERS)
	if use and use.has_method(&"get_shoulders"):
		shoulders = use.call(&"get_shoulders")
	body.global_transform = shoulders.orthonormalized() * ACROSS


func _on_takedown_used(_by: Node3D) -> void:
	knock_out()


func _on_carry_used(by: Node3D) -> void:
	if not _is_carried:
		pick_up(by)
	elif by == carrier:
		drop()
