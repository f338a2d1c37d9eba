extends Label
## The player's loot and keys. It is empty in a level that has neither.


## [param hands] may be null. It has loot if it is the kit's Use.
func show_haul_of(hands: LightfootInteractor) -> void:
	var lines := PackedStringArray()
	if hands:
		var exit := hands.get_tree().get_first_node_in_group(&"lightfoot_exits")
		var needed: int = exit.get(&"loot_needed") if exit else 0
		var counter: Node = exit if exit else hands
		var loot: int = counter.get(&"loot") if &"loot" in counter else 0
		if needed > 0:
			lines.append(tr("Loot %d / %d") % [loot, needed])
		elif loot > 0:
			lines.append(tr("Loot %d") % loot)
		for item in hands.items:
			lines.append(tr(item).capitalize())
	text = "\n".join(lines)
