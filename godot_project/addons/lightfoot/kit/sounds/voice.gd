extends "speaker.gd"
## What a guard says as his alert level changes. Its parent has a child called GuardVision.

## He has heard or glimpsed something.
@export var suspicion: AudioStream
## He has spotted someone.
@export var challenge: AudioStream
## He has lost someone, found something or been called.
@export var search: AudioStream


func _ready() -> void:
	var vision := get_node_or_null(^"../GuardVision") as GuardVision
	if vision:
		vision.alert_changed.connect(_on_alert_changed)


func _on_alert_changed(level: int) -> void:
	match level:
		GuardVision.ALERT_SUSPICIOUS:
			say(suspicion)
		GuardVision.ALERT_SPOTTED:
			say(challenge)
		GuardVision.ALERT_SEARCHING:
			say(search)
