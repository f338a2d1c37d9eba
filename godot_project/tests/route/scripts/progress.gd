extends Node
## An autoload that remembers what the player has.

var items: Array[String] = []
