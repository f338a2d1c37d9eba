extends Area3D
## The player's touch opens or shuts a body, after a delay, and for good or for a while.

@export var body: NodePath
@export var opens := true
@export var delay := 0.0
@export var duration := INF

var _seconds := -INF


func _ready():
	body_entered.connect(func(_player): _seconds = maxf(_seconds, 0.0))


func _physics_process(delta):
	_seconds += delta
	if _seconds > delay:
		var is_over := _seconds > delay + duration
		get_node(body).get_node(^"Shape").disabled = opens != is_over
		if is_over:
			_seconds = -INF
