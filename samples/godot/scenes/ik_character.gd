## A figure keeps its feet on the ground, and its whole body follows a hand that reaches for a ball.
extends "../parts.gd"

const Figure := preload("../figure.gd")

var time := 0.0

@onready var skeleton: Skeleton3D = $Skeleton
@onready var ball: Node3D = $Skeleton/IK/RightHand


func _ready() -> void:
	for bone in Figure.BONES:
		var span: Vector3 = bone[3] - bone[2]
		var look := view(capsule_mesh(bone[4], span.length() + bone[4]), Color.CORAL)
		look.transform = Transform3D(Quaternion(Vector3.UP, span.normalized() * signf(span.y)), span / 2)
		var attachment := BoneAttachment3D.new()
		attachment.add_child(look)
		_add_bone(bone[0], bone[1], bone[2])
		attachment.bone_name = bone[0]
		skeleton.add_child(attachment)
	for tip: Array in [["right_hand", 6], ["left_foot", 8], ["right_foot", 10]]:
		_add_bone(tip[0], tip[1], Figure.BONES[tip[1]][3])
	skeleton.reset_bone_poses()
	ball.add_child(view(capsule_mesh(0.08, 0.16), Color.GOLD))


func _add_bone(bone_name: String, parent: int, at: Vector3) -> void:
	var bone := skeleton.add_bone(bone_name)
	skeleton.set_bone_parent(bone, parent)
	skeleton.set_bone_rest(bone, Transform3D(Basis(), at - Figure.BONES[parent][2] if parent >= 0 else at))


func _process(delta: float) -> void:
	time += delta
	ball.position = Vector3(-0.4 + 0.5 * sin(time), 1.1 + 0.75 * cos(time * 1.3), 0.6)
