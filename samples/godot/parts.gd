## Bodies that can be seen.
extends Node3D


func view(mesh: PrimitiveMesh, color: Color) -> MeshInstance3D:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = color
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = paint
	return instance


func capsule_mesh(radius: float, height: float) -> CapsuleMesh:
	var mesh := CapsuleMesh.new()
	mesh.radius = radius
	mesh.height = height
	mesh.radial_segments = 16
	mesh.rings = 4
	return mesh


## Along Y. With a height of twice the radius it is a ball.
func add_capsule(at: Vector3, radius: float, height: float, mass: float, color: Color) -> RigidBody3D:
	var shape := CapsuleShape3D.new()
	shape.radius = radius
	shape.height = height
	return _add_body(at, shape, view(capsule_mesh(radius, height), color), mass)


func add_box(at: Vector3, size: Vector3, mass: float, color: Color) -> RigidBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	var mesh := BoxMesh.new()
	mesh.size = size
	return _add_body(at, shape, view(mesh, color), mass)


## A mass of 0 stands still.
func _add_body(at: Vector3, shape: Shape3D, look: MeshInstance3D, mass: float) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.position = at
	body.mass = maxf(mass, 0.01)
	body.freeze = mass == 0
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.add_child(holder)
	body.add_child(look)
	add_child(body)
	return body


func add_stock_joint(joint: Joint3D, a: PhysicsBody3D, b: PhysicsBody3D, pose: Transform3D) -> void:
	joint.transform = pose
	joint.node_a = a.get_path()
	joint.node_b = b.get_path()
	add_child(joint)
