extends "pickup.gd"
## Gives the player an item, which opens each door that has it as its [code]key[/code].

@export var item := &"key":
	set(value):
		item = value
		gives = value
