@tool
extends Node3D
## Shows the [code]model[/code] that is set on the prop, in the editor too. With none, it shows its
## own child, [code]Default[/code].

var _source: Resource
var _instance: Node


func _ready() -> void:
	# Nothing tells of a change in the inspector.
	set_process(Engine.is_editor_hint())
	_follow_prop()


func _process(_delta: float) -> void:
	_follow_prop()


## A node that shows [param source], which is a scene or a mesh.
static func make(source: Resource) -> Node3D:
	if source is PackedScene:
		return (source as PackedScene).instantiate()
	var node := MeshInstance3D.new()
	node.mesh = source as Mesh
	return node


func _follow_prop() -> void:
	var source: Resource = owner.get(&"model") if owner else null
	if source == _source:
		return
	_source = source
	if _instance:
		_instance.queue_free()
	_instance = make(source) if source else null
	if _instance:
		add_child(_instance)
	if has_node(^"Default"):
		($Default as Node3D).visible = source == null
