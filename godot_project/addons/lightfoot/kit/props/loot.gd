extends "pickup.gd"
## Something worth stealing. Each node in the group [code]lightfoot_loot_counters[/code] is told who
## has taken it, as the exit and the player are.

@export_range(0, 1000, 1, "or_greater") var value := 100


func _on_used(by: Node3D) -> void:
	super(by)
	get_tree().call_group(&"lightfoot_loot_counters", &"count_loot", self, by, value)
