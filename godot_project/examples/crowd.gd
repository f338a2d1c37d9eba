extends Node3D
## A thousand turning guards, drawn as one MultiMesh and coloured from their signals.

const COLUMNS := 40
const ROWS := 25
const SPACING := 1.5
const RAY_BUDGET := 10
const COLORS: Dictionary[int, Color] = {
	GuardVision.ALERT_CALM: Color(0.5, 0.55, 0.7),
	GuardVision.ALERT_SUSPICIOUS: Color.GOLD,
	GuardVision.ALERT_SPOTTED: Color.RED,
	GuardVision.ALERT_SEARCHING: Color.DARK_ORANGE,
}

var _guards: Array[GuardVision] = []
var _usual_budget := Lightfoot.ray_budget

@onready var _figures: MultiMesh = ($Figures as MultiMeshInstance3D).multimesh
@onready var _status: Label = $Status


func _ready() -> void:
	_figures.instance_count = COLUMNS * ROWS
	for row in ROWS:
		for column in COLUMNS:
			_add_guard(Vector3(column - COLUMNS / 2.0, 0.0, row - ROWS / 2.0) * SPACING)


func _exit_tree() -> void:
	Lightfoot.ray_budget = _usual_budget


func _physics_process(delta: float) -> void:
	for index in _guards.size():
		var guard := _guards[index]
		guard.rotate_y(delta * 0.5)
		_figures.set_instance_transform(index, guard.transform.rotated_local(Vector3.LEFT, PI / 2))
	var budget := str(Lightfoot.ray_budget) if Lightfoot.ray_budget > 0 else "none"
	_status.text = "%d rays a tick. Budget: %s" % [Lightfoot.get_ray_count(), budget]


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and not key.echo and key.physical_keycode == KEY_B:
		Lightfoot.ray_budget = 0 if Lightfoot.ray_budget > 0 else RAY_BUDGET


func _add_guard(place: Vector3) -> void:
	var guard := GuardVision.new()
	guard.position = place + Vector3.UP
	guard.rotation.y = randf() * TAU
	guard.view_distance = 10.0
	guard.search_time = 1.5
	guard.alert_changed.connect(_paint.bind(_guards.size()))
	_paint(guard.alert_level, _guards.size())
	_guards.append(guard)
	add_child(guard)


func _paint(level: int, index: int) -> void:
	_figures.set_instance_color(index, COLORS[level])
