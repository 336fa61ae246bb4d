extends "../stage.gd"


class Rocket:
	extends RigidBody3D

	func _integrate_forces(state: PhysicsDirectBodyState3D) -> void:
		state.apply_central_impulse(Vector3(0.1, 0.2, 0))


func _run(count: int) -> Array:
	for tick in count:
		Pintle.step(get_world_3d().space, TICK)
	var poses := find_children("*", "RigidBody3D", false, false).map(func(body: Node3D) -> Variant: return body.transform)
	return [poses, Pintle.get_state_hash(get_world_3d().space)]


func _saved() -> PintleSnapshot:
	var snapshot := PintleSnapshot.new()
	check(snapshot.save(get_world_3d().space))
	return snapshot


func test_inactive_space_moves_only_by_hand() -> void:
	var ball := rigid(sphere(), Vector3.ZERO)
	PhysicsServer3D.space_set_active(get_world_3d().space, false)
	await ticks(5)
	equal(ball.position, Vector3.ZERO)
	_run(30)
	near(ball.linear_velocity.y, -GRAVITY / 2, 1e-3)
	PhysicsServer3D.space_set_active(get_world_3d().space, true)


func test_replay_gives_the_same_bits_and_mends_joints() -> void:
	ground()
	for i in 8:
		rigid(box(), Vector3(i * 0.3, 0.6 + i * 1.1, i * 0.1))
	place(Rocket.new(), Vector3(9, 1, 0), {}, sphere())
	var zone := area(box(Vector3(9, 2, 9)), Vector3(0, 1, 0), {linear_damp_space_override = 1, linear_damp = 2})
	var bob := rigid(sphere(), Vector3(-9, 9, 0))
	var rope := join(PinJoint3D.new(), null, bob, Vector3(-10, 9, 0))
	Pintle.joint_set_break_limits(rope.get_rid(), 20, 0)
	var start := _run(10)
	var speed := bob.linear_velocity
	var inside := zone.get_overlapping_bodies().size()
	var snapshot := _saved()
	var end := _run(200)
	check(Pintle.joint_is_broken(rope.get_rid()) and zone.get_overlapping_bodies().size() > inside)
	for replay in 2:
		check(snapshot.restore())
		equal(_run(0), start)
		equal([bob.linear_velocity, zone.get_overlapping_bodies().size()], [speed, inside])
		check(not Pintle.joint_is_broken(rope.get_rid()))
		equal(_run(200), end)


func test_restore_keeps_the_nodes_that_there_are_now() -> void:
	var doomed := fixed(box(), Vector3(0, -2, 0))
	var ball := rigid(sphere(), Vector3.ZERO)
	var changed := rigid(sphere(), Vector3(5, 0, 0))
	var pin := join(PinJoint3D.new(), null, changed, Vector3(5, 1, 0))
	var walker := place(CharacterBody3D.new(), Vector3(20, 0, 0), {}, sphere())
	var snapshot := _saved()
	walker.position.x = 25
	await ticks(30)
	doomed.free()
	changed.mass = 3
	var newcomer := floating(sphere(), Vector3(9, 0, 0), {linear_velocity = Vector3.RIGHT})
	snapshot.restore()
	equal([ball.position, walker.position], [Vector3.ZERO, Vector3(20, 0, 0)])
	await ticks(60)
	near(ball.linear_velocity.y, -GRAVITY, 0.01)
	near(newcomer.position.x, 10, 0.001)
	near(Pintle.joint_get_force(pin.get_rid()).y, 3 * GRAVITY, 0.1)


func test_hot_swap_changes_no_bit() -> void:
	fixed(PlaneMesh.new().create_trimesh_shape(), Vector3.ZERO)
	var crate := rigid(box(), Vector3(0.2, 0.6, 0))
	join(PinJoint3D.new(), crate, rigid(sphere(), Vector3(0.5, 2, 0)), Vector3(0.3, 1.3, 0))
	_run(10)
	var snapshot := _saved()
	var end := _run(60)
	snapshot.restore()
	_run(30)
	check(Pintle.hot_swap("res://addons/pintle/libpintle.so"))
	expect_error("missing.so")
	check(not Pintle.hot_swap("res://missing.so"))
	equal(_run(30), end)
	check(snapshot.restore())
	equal(_run(60), end)


func test_misuse_is_refused() -> void:
	expect_error("nothing has been saved")
	check(not PintleSnapshot.new().restore())
	var zone := area(box(), Vector3.ZERO)
	zone.body_entered.connect(func(_body: Node3D) -> void: Pintle.step(get_world_3d().space, TICK))
	floating(sphere(), Vector3.ZERO)
	expect_error("inside a physics callback")
	await ticks(2)
