extends VariableJumpBody
## A player that the server moves, and that its own client predicts. Its name is that client's id.
## `auto_step` is off: on every peer it makes one step for each input.

## The most inputs in one packet. A client with so many unconfirmed waits for the server.
const MAX_PENDING := 90

## The synchronizer sends these two together: how many inputs the server has run, and the result.
@export_storage var server_tick := 0
@export_storage var server_snapshot := PackedByteArray()

## How many times the server has overruled this client's prediction.
var corrections := 0

# Inputs that the server has not run yet, oldest first: the stick in x and y, jump in z, dash in w.
var _pending := PackedVector4Array()
# On the client, a snapshot from after each pending input.
var _predictions: Array[PackedByteArray] = []
var _confirmed_tick := 0
# On the server, the steps that the client may still make. They keep it near the clock.
var _allowance := 0

# Its state and the wall jump's are in the mover's snapshot, so neither needs any more code.
@onready var _dash: LightfootDash = $Dash


func _ready() -> void:
	if is_multiplayer_authority():
		server_snapshot = capture_snapshot()
	else:
		restore_snapshot(server_snapshot)


func _physics_process(_delta: float) -> void:
	if is_multiplayer_authority():
		_serve()
	elif is_local():
		_reconcile()
		_predict()
	else:
		restore_snapshot(server_snapshot)


func is_local() -> bool:
	return name == str(multiplayer.get_unique_id())


func _run(input: Vector4) -> void:
	move_input = Vector2(input.x, input.y)
	jump_input = input.z > 0.0
	_dash.pressed = input.w > 0.0
	step(1.0 / Engine.physics_ticks_per_second)


func _predict() -> void:
	if _pending.size() < MAX_PENDING:
		var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
		_pending.append(Vector4(stick.x, stick.y, _read(&"ui_accept"), _read(&"example_dash")))
		_run(_pending[-1])
		_predictions.append(capture_snapshot())
	# Every packet repeats all that is unconfirmed, so a lost one costs nothing.
	_receive_inputs.rpc_id(get_multiplayer_authority(), _confirmed_tick, _pending)


# A tap that is over within one tick counts as held for that tick.
func _read(action: StringName) -> float:
	return float(Input.is_action_pressed(action) or Input.is_action_just_pressed(action))


func _reconcile() -> void:
	var confirmed := server_tick - _confirmed_tick
	if confirmed <= 0 or confirmed > _pending.size():
		return
	var was_right := _predictions[confirmed - 1] == server_snapshot
	_confirmed_tick = server_tick
	_pending = _pending.slice(confirmed)
	_predictions = _predictions.slice(confirmed)
	if was_right or restore_snapshot(server_snapshot) != OK:
		return
	corrections += 1
	# These ticks have had their sounds and effects already.
	set_block_signals(true)
	for index in _pending.size():
		_run(_pending[index])
		_predictions[index] = capture_snapshot()
	set_block_signals(false)


func _serve() -> void:
	_allowance += 1
	var count := mini(_pending.size(), _allowance)
	for index in count:
		_run(_pending[index])
	_pending = _pending.slice(count)
	_allowance -= count
	server_tick += count
	if _allowance > MAX_PENDING:
		_allowance = MAX_PENDING
		# A client that holds back its input must not hang in the air.
		if not is_grounded():
			_run(Vector4.ZERO)
	server_snapshot = capture_snapshot()


@rpc("any_peer", "unreliable")
func _receive_inputs(first_tick: int, inputs: PackedVector4Array) -> void:
	var known := server_tick + _pending.size() - first_tick
	var is_its_player := name == str(multiplayer.get_remote_sender_id())
	if not is_multiplayer_authority() or not is_its_player or known < 0:
		return
	for index in range(known, mini(inputs.size(), known + MAX_PENDING - _pending.size())):
		var input := inputs[index]
		_pending.append(input.clampf(-1.0, 1.0) if input.is_finite() else Vector4.ZERO)
