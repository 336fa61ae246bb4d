## Planks on hinges that share one breakable profile. Each plank is as red as its load, and crates fall until it gives.
extends "../parts.gd"

const HINGE := 2
const PLANKS := 16
const HEIGHT := 4.0

@export var profile: PintleJointProfile

var joints: Array[PintleJoint3D]
var crates := 0


func _ready() -> void:
	var bodies: Array[RigidBody3D] = [add_box(Vector3(-6, HEIGHT / 2, 0), Vector3(2, HEIGHT, 3), 0, Color.GRAY)]
	for i in PLANKS:
		var middle := (_pivot(i) + _pivot(i + 1)) / 2
		bodies.append(add_box(middle, Vector3(0.55, 0.1, 2), 10, Color.BURLYWOOD))
		bodies[-1].rotation.z = Vector3.RIGHT.signed_angle_to(_pivot(i + 1) - _pivot(i), Vector3.BACK)
	bodies.append(add_box(Vector3(6, HEIGHT / 2, 0), Vector3(2, HEIGHT, 3), 0, Color.GRAY))
	for i in PLANKS + 1:
		var joint := PintleJoint3D.new()
		joint.type = HINGE
		joint.profile = profile
		joint.parent_actor = bodies[i].get_path()
		joint.child_actor = bodies[i + 1].get_path()
		joint.transform = Transform3D(Basis(Vector3.UP, PI / 2), _pivot(i))
		joint.joint_broke.connect(func(force: Vector3, _torque: Vector3) -> void: print("Broke at %d N" % force.length()))
		add_child(joint)
		joints.append(joint)


func _pivot(index: int) -> Vector3:
	var x := index * 10.0 / PLANKS - 5
	return Vector3(x, HEIGHT - 1 + x * x / 25, 0)


func _physics_process(_delta: float) -> void:
	if Engine.get_physics_frames() % 30 == 0 and crates < 12:
		crates += 1
		add_box(Vector3(crates * 5 % 7 - 3, HEIGHT + 0.6, 0), Vector3.ONE * 0.7, 15 * crates, Color.STEEL_BLUE)
	for joint: PintleJoint3D in joints.slice(0, PLANKS):
		var plank: MeshInstance3D = get_node(joint.child_actor).get_child(1)
		var strain := joint.get_force().length() / profile.linear_break_threshold
		plank.material_override.albedo_color = Color.BURLYWOOD.lerp(Color.RED, minf(strain, 1))
