extends Node3D
## A box that only the physics server knows of, as a terrain addon's ground is.

var _shape := BoxShape3D.new()
var _body := PhysicsServer3D.body_create()


func _ready():
	_shape.size = Vector3(8, 1, 2)
	PhysicsServer3D.body_set_mode(_body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(_body, _shape.get_rid())
	PhysicsServer3D.body_set_state(_body, PhysicsServer3D.BODY_STATE_TRANSFORM, global_transform)
	PhysicsServer3D.body_attach_object_instance_id(_body, get_instance_id())
	PhysicsServer3D.body_set_space(_body, get_world_3d().space)


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		PhysicsServer3D.free_rid(_body)
