## Full-body IK works with any physics engine.
extends "../stage.gd"

var skeleton := Skeleton3D.new()
var solver := PintleFullBodyIK3D.new()
var hand := PintleIKEffector3D.new()
var solved: Array[Transform3D]


## An arm of two 1 m bones along X, whose shoulder is at (5, 0, 0).
func _build_arm() -> void:
	for bone_name: String in ["chest", "shoulder", "elbow", "hand"]:
		var bone := skeleton.add_bone(bone_name)
		skeleton.set_bone_parent(bone, bone - 1)
		skeleton.set_bone_rest(bone, Transform3D(Basis(), Vector3(mini(bone, 1), 0, 0)))
	skeleton.reset_bone_poses()
	solver.root_behavior = 1
	hand.bone_name = "hand"
	solver.add_child(hand)
	skeleton.add_child(solver)
	place(skeleton, Vector3(4, 0, 0))
	solver.modification_processed.connect(_read_pose)


func _read_pose() -> void:
	solved.clear()
	for bone in 4:
		solved.append(skeleton.global_transform * skeleton.get_bone_global_pose(bone))


func test_hand_reaches_its_effector_or_target() -> void:
	_build_arm()
	skeleton.set_bone_pose_rotation(2, Quaternion(Vector3.UP, 0.2))
	hand.global_position = Vector3(6, 1, 0.5)
	await ticks(3)
	near(solved[3].origin, Vector3(6, 1, 0.5), 0.002)
	near(solved[2].origin.distance_to(solved[1].origin), 1, 1e-4)
	var target := place(Node3D.new(), Vector3(5.5, -1, 0), {rotation = Vector3(0.3, 0.2, 0.1)})
	hand.target = target.get_path()
	hand.use_rotation = true
	await ticks(3)
	near(solved[3].origin, target.position, 0.002)
	near(solved[3].basis.get_euler(), target.rotation, 0.002)
	hand.free()
	await ticks(3)
	near(solved[3].origin, Vector3(6 + cos(0.2), 0, -sin(0.2)), 1e-5)


func test_bone_settings_hold() -> void:
	_build_arm()
	hand.global_position = Vector3(5, 1, 0)
	var elbow := PintleIKBone.new()
	elbow.bone_name = "elbow"
	elbow.rotation_stiffness = 1
	solver.add_child(elbow)
	await ticks(3)
	near(solved[3].origin, Vector3(5, 2, 0), 0.05)
