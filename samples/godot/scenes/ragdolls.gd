## A crowd of ragdolls, of stock nodes, falls down a flight of steps.
extends "../parts.gd"

const Figure := preload("../figure.gd")


func _ready() -> void:
	for step in 5:
		add_box(Vector3(0, 0.3 + step * 0.6, -step * 0.4), Vector3(9, 0.6, 5 - step * 0.8), 0, Color.GRAY)
	for i in 48:
		var at := Vector3(i % 8 - 3.5, 3.5 + floorf(i / 8.0) * 2, randf_range(-1, 1.5))
		_add_ragdoll(Transform3D(Basis.from_euler(Vector3(randf(), randf() * TAU, 0)), at))


func _add_ragdoll(pose: Transform3D) -> void:
	var color := Color.from_hsv(randf(), 0.6, 0.9)
	var bodies: Array[RigidBody3D] = []
	for bone in Figure.BONES:
		var span: Vector3 = bone[3] - bone[2]
		var body := add_capsule(pose * (bone[2] + span / 2), bone[4], span.length(), 60 * bone[4], color)
		body.basis = pose.basis * Basis(Quaternion(Vector3.UP, span.normalized() * signf(span.y)))
		if bone[1] >= 0:
			var joint := ConeTwistJoint3D.new()
			joint.twist_span = 0.4
			var frame := Transform3D(Basis(Vector3.BACK, PI / 2), bone[2])
			add_stock_joint(joint, bodies[bone[1]], body, pose * frame)
		bodies.append(body)
