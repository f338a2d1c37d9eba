extends Control
## A dial around the character. Its hand is the jump phase; its green part is the window.

const RADIUS := 84.0
const OPEN := Color(0.45, 1.0, 0.6)
const MISS_SHOWN_FOR := 0.7

## Null while another mover is in play.
var jumper: DoubleJumpCharacter:
	set(value):
		jumper = value
		visible = jumper != null
		set_process(visible)
		if not jumper:
			_miss_time_left = 0.0
		elif not jumper.double_jump_missed.is_connected(_on_double_jump_missed):
			jumper.double_jump_missed.connect(_on_double_jump_missed)

var _miss_time_left := 0.0

@onready var _verdict: Label = $Verdict


func _process(delta: float) -> void:
	var chest := jumper.get_global_transform_interpolated().origin + Vector3.UP * 0.8
	position = jumper.get_viewport().get_camera_3d().unproject_position(chest)
	_miss_time_left = maxf(_miss_time_left - delta, 0.0)
	_verdict.modulate.a = sqrt(_miss_time_left / MISS_SHOWN_FOR)
	queue_redraw()


func _draw() -> void:
	if not jumper or jumper.jump_phase <= 0.0 or jumper.jump_phase > jumper.window_end + 0.15:
		return
	var open := jumper.can_double_jump()
	_draw_phases(0.0, 1.0, Color(1.0, 1.0, 1.0, 0.25), 2.0)
	_draw_phases(
		jumper.window_start,
		jumper.window_end,
		Color(OPEN, 1.0 if open else 0.4),
		10.0 if open else 5.0
	)
	var hand := Vector2.from_angle(_angle_of(jumper.jump_phase)) * RADIUS
	draw_circle(hand, 6.0, Color.WHITE, true, -1.0, true)


func _draw_phases(from: float, to: float, color: Color, width: float) -> void:
	draw_arc(Vector2.ZERO, RADIUS, _angle_of(from), _angle_of(to), 32, color, width, true)


func _angle_of(phase: float) -> float:
	return PI + phase * PI


func _on_double_jump_missed(reason: int) -> void:
	# A press just before landing is a buffered jump, and no mistake worth a remark.
	if jumper and jumper.jump_phase < jumper.window_end + 0.2:
		_verdict.text = "Too early" if reason == DoubleJumpCharacter.MISS_TOO_EARLY else "Too late"
		_miss_time_left = MISS_SHOWN_FOR
