extends RigidBody3D
## Makes a noise where it first lands, and shows how far the noise carries.

signal landed

const NOISE_RADIUS := 8.0
const RIPPLE_TIME := 0.7

@onready var _ripple: MeshInstance3D = $Ripple


func _on_body_entered(_body: Node) -> void:
	if _ripple.visible:
		return
	# Raised a little, or the floor itself would muffle it.
	var location := global_position + Vector3.UP * 0.2
	Lightfoot.make_noise(location, NOISE_RADIUS, self)
	landed.emit()
	_ripple.global_position = location
	_ripple.show()
	var material := _ripple.material_override
	var tween := create_tween().set_parallel()
	tween.tween_property(_ripple, ^"scale", Vector3(NOISE_RADIUS, 1.0, NOISE_RADIUS), RIPPLE_TIME)
	tween.tween_property(material, ^"albedo_color:a", 0.0, RIPPLE_TIME)
	tween.chain().tween_callback(queue_free)
