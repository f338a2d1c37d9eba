extends MultiMeshInstance3D
## Scatters the blades of a patch of tall grass, the same way each time.

const BLADES := 700
const WIDTH := 3.0
const MOST_LEAN := 0.3


func _ready() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	multimesh.instance_count = BLADES
	for index in BLADES:
		var lean := Vector3(random.randf() * MOST_LEAN, random.randf() * TAU, 0.0)
		var place := Vector3(random.randf() - 0.5, 0.0, random.randf() - 0.5) * WIDTH
		var blade := Basis.from_euler(lean).scaled(Vector3(1.0, random.randf_range(0.6, 1.0), 1.0))
		multimesh.set_instance_transform(index, Transform3D(blade, place))
