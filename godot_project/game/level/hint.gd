class_name SampleHint
extends Marker3D
## The HUD shows this text while the player is near.

## An action's name in braces, such as [code]{jump}[/code], becomes its key or button.
@export_multiline var text := ""
@export_range(0.5, 10.0, 0.1, "suffix:m") var radius := 2.0
