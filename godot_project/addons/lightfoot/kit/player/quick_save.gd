extends Node
## Works the level's LightfootSaves by the actions [code]quick_save[/code] and
## [code]quick_load[/code]. In a level that has none, it does nothing.


# Threaded physics allows a load only here.
func _physics_process(_delta: float) -> void:
	var wants_save := Input.is_action_just_pressed(&"quick_save")
	if not wants_save and not Input.is_action_just_pressed(&"quick_load"):
		return
	var saves := get_tree().get_first_node_in_group(&"lightfoot_saves") as LightfootSaves
	if not saves or saves.get_viewport() != get_viewport():
		return
	# Deferred, so that every node has finished this tick.
	if not wants_save and saves.has_save():
		_try.call_deferred(saves.load_slot, "Could not load")
	# A player who is caught, or in a cutscene, must not replace a good save.
	elif wants_save and get_parent().get(&"use_input_actions"):
		_try.call_deferred(saves.save, "Could not save")


func _try(job: Callable, excuse: String) -> void:
	var tree := get_tree()
	if tree and job.is_valid() and job.call() != OK:
		tree.call_group(&"lightfoot_notices", &"say", excuse)
