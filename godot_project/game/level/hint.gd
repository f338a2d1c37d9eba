class_name SampleHint
extends Area3D
## The HUD shows this text while the player is inside.

## An action's name in braces, such as [code]{jump}[/code], becomes its key or button.
@export_multiline var text := ""
