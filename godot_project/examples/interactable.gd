extends Node3D
## Shows the interactor's prompt and progress, and what the chest answers.

@onready var _use: LightfootInteractor = $Player/Use
@onready var _prompt: Label3D = $Player/Prompt
@onready var _note: Label3D = $Chest/Note
@onready var _gold: Node3D = $Chest/Gold


func _process(_delta: float) -> void:
	_prompt.text = _use.focus.prompt if _use.focus else ""
	if _use.active:
		_prompt.text += " %d%%" % (_use.progress * 100.0)


func _on_chest_refused(_by: Node3D) -> void:
	_note.text = "Locked"


func _on_chest_used(_by: Node3D) -> void:
	_note.text = ""
	_gold.show()
