extends "../stage.gd"


class Steered:
	extends RigidBody3D
	var on_state: Callable

	func _integrate_forces(state: PhysicsDirectBodyState3D) -> void:
		on_state.call(state)


func test_fall_follows_gravity_scale_and_damping() -> void:
	var plain := rigid(sphere(), Vector3.ZERO)
	var half := rigid(sphere(), Vector3(5, 0, 0), {gravity_scale = 0.5})
	var damped := floating(sphere(), Vector3(10, 0, 0), {linear_damp = 2, angular_damp = 1})
	damped.linear_velocity = Vector3(0, 0, 10)
	damped.angular_velocity = Vector3(0, 10, 0)
	await ticks(60)
	near(plain.linear_velocity, Vector3(0, -GRAVITY, 0), 0.01)
	near(plain.position.y, -GRAVITY / 2, 0.1)
	near(half.linear_velocity.y, -GRAVITY / 2, 0.01)
	near(damped.linear_velocity.z, 10 * pow(1 - 2 * TICK, 60), 0.02)
	near(damped.angular_velocity.y, 10 * pow(1 - TICK, 60), 0.02)


func test_impulses_forces_and_constant_forces() -> void:
	var hit := floating(box(), Vector3.ZERO, {mass = 6})
	hit.apply_impulse(Vector3(0, 0, 6), Vector3(0.5, 0, 0))
	var pushed := floating(box(), Vector3(5, 0, 0), {mass = 6})
	pushed.apply_central_force(Vector3(0, 360, 0))
	pushed.apply_torque(Vector3(60, 0, 0))
	var driven := floating(box(), Vector3(10, 0, 0), {mass = 6, constant_force = Vector3(12, 0, 0)})
	driven.add_constant_torque(Vector3(0, 0, 2))
	await ticks(30)
	near(hit.linear_velocity, Vector3(0, 0, 1), 0.001)
	near(hit.angular_velocity, Vector3(0, -3, 0), 0.01)
	near(pushed.linear_velocity, Vector3(0, 1, 0), 0.001)
	near(pushed.angular_velocity, Vector3(1, 0, 0), 0.01)
	near(driven.linear_velocity, Vector3(1, 0, 0), 0.001)
	near(driven.angular_velocity, Vector3(0, 0, 1), 0.01)


func test_mass_properties() -> void:
	var plank := floating(box(Vector3(1, 2, 3)), Vector3.ZERO, {mass = 12, rotation = Vector3(0, PI / 2, 0)})
	var custom := floating(box(), Vector3(9, 0, 0), {inertia = Vector3(2, 4, 8)})
	custom.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	custom.center_of_mass = Vector3(0, 0.25, 0)
	custom.apply_torque_impulse(Vector3(0, 4, 0))
	await ticks(2)
	var state := PhysicsServer3D.body_get_direct_state(plank.get_rid())
	near(state.inverse_mass, 1.0 / 12, 1e-6)
	near(plank.get_inverse_inertia_tensor() * Vector3.ONE, Vector3(1.0 / 5, 1.0 / 10, 1.0 / 13), 1e-4)
	var axes := state.principal_inertia_axes
	var rebuilt := axes * Basis.from_scale(state.inverse_inertia) * axes.transposed()
	near(rebuilt * Vector3.ONE, Vector3(1.0 / 5, 1.0 / 10, 1.0 / 13), 1e-4)
	near(custom.angular_velocity, Vector3(0, 1, 0), 0.001)
	near(PhysicsServer3D.body_get_direct_state(custom.get_rid()).center_of_mass_local, Vector3(0, 0.25, 0), 1e-5)


func test_body_rests_sleeps_and_wakes() -> void:
	ground()
	var crate := rigid(box(), Vector3(0, 1, 0))
	var restless := rigid(box(), Vector3(3, 1, 0), {can_sleep = false})
	var changes := record(crate.sleeping_state_changed)
	await ticks(120)
	near(crate.position, Vector3(0, 0.5, 0), 0.025)
	check(crate.sleeping and not restless.sleeping)
	equal(changes.size(), 1)
	crate.apply_central_impulse(Vector3(0, 3, 0))
	await ticks(10)
	check(not crate.sleeping and crate.position.y > 0.7)


func test_materials_combine_as_documented() -> void:
	ground(material(0.2, 0.3))
	var sliding := {linear_velocity = Vector3(6, 0, 0), lock_rotation = true}
	var smooth := rigid(box(), Vector3(0, 0.5, 0), material(0.6, 0, false, true).merged(sliding))
	var rough := rigid(box(), Vector3(0, 0.5, 3), material(0.6, 0, true).merged(sliding))
	var falling := {linear_velocity = Vector3(0, -5, 0)}
	var lively := floating(sphere(), Vector3(0, 1, 6), material(0, 0.4).merged(falling))
	var cushion := floating(sphere(), Vector3(0, 1, 9), material(0, 0.1, false, true).merged(falling))
	await ticks(30)
	near(smooth.linear_velocity.x, 6 - 0.2 * GRAVITY / 2, 0.1)
	near(rough.linear_velocity.x, 6 - 0.6 * GRAVITY / 2, 0.15)
	near(lively.linear_velocity.y, 3.5, 0.1)
	near(cushion.linear_velocity.y, 1, 0.1)


func test_axis_locks() -> void:
	var body := rigid(box(), Vector3.ZERO, {axis_lock_linear_y = true, axis_lock_angular_x = true})
	body.apply_central_impulse(Vector3.ONE)
	body.apply_torque_impulse(Vector3(1, 0, 1) / 6)
	await ticks(10)
	near(body.linear_velocity, Vector3(1, 0, 1), 0.001)
	near(body.angular_velocity, Vector3(0, 0, 1), 0.01)


func test_freeze_modes() -> void:
	var still := rigid(box(), Vector3(0, 0, 9), {freeze = true})
	var pusher := rigid(box(), Vector3.ZERO, {freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC, freeze = true})
	var crate := floating(sphere(), Vector3(1.2, 0, 0))
	for tick in 30:
		pusher.position.x += 2 * TICK
		await ticks(1)
	near(still.position, Vector3(0, 0, 9), 1e-5)
	near(crate.linear_velocity.x, 2, 0.2)
	still.freeze = false
	await ticks(30)
	near(still.linear_velocity.y, -GRAVITY / 2, 0.01)


func test_custom_integrator_has_the_body_to_itself() -> void:
	var still := Steered.new()
	still.on_state = func(state: PhysicsDirectBodyState3D) -> void:
		near(state.total_gravity, Vector3(0, -GRAVITY, 0), 1e-4)
		near(state.total_linear_damp, 0.1, 1e-5)
		near(state.step, TICK, 1e-6)
		state.linear_velocity = Vector3(1, 0, 0)
	place(still, Vector3.ZERO, {custom_integrator = true}, sphere())
	var ordinary := Steered.new()
	ordinary.on_state = func(state: PhysicsDirectBodyState3D) -> void: state.integrate_forces()
	place(ordinary, Vector3(0, 0, 5), {custom_integrator = true}, sphere())
	await ticks(61)
	near(still.position, Vector3(1, 0, 0), 0.02)
	near(ordinary.linear_velocity.y, -GRAVITY * (1 - exp(-0.1)) / 0.1, 0.3)


func test_contact_monitor() -> void:
	var floor_body := ground()
	var ball := rigid(sphere(), Vector3(2, 1, 0), {contact_monitor = true, max_contacts_reported = 4, can_sleep = false})
	var entered := record(ball.body_entered)
	var exited := record(ball.body_exited)
	await ticks(90)
	equal(entered, [floor_body])
	var state := PhysicsServer3D.body_get_direct_state(ball.get_rid())
	equal(state.get_contact_count(), 1)
	equal(state.get_contact_collider_object(0), floor_body)
	near(state.get_contact_local_normal(0), Vector3.UP, 1e-3)
	near(state.get_contact_collider_position(0), Vector3(2, 0, 0), 0.025)
	near(state.get_contact_impulse(0), Vector3.UP * GRAVITY * TICK, 0.01)
	ball.linear_velocity = Vector3(0, 5, 0)
	await ticks(10)
	equal(exited, [floor_body])


func test_masks_are_one_way_and_exceptions_mutual() -> void:
	var floor_body := ground({collision_layer = 2, collision_mask = 1})
	var blind := rigid(box(), Vector3(0, 0.5, 0))
	var seeing := rigid(box(), Vector3(3, 0.5, 0), {collision_layer = 0, collision_mask = 2})
	var excepted := rigid(box(), Vector3(6, 0.5, 0), {collision_mask = 2})
	var restored := rigid(box(), Vector3(9, 0.5, 0), {collision_mask = 2})
	floor_body.add_collision_exception_with(excepted)
	restored.add_collision_exception_with(floor_body)
	restored.remove_collision_exception_with(floor_body)
	await ticks(40)
	check(blind.position.y < -1 and excepted.position.y < -1)
	check(seeing.position.y > 0.45 and restored.position.y > 0.45)
	equal(floor_body.get_collision_exceptions(), [excepted])


func test_conveyor_and_moving_platform_carry_loads() -> void:
	ground({constant_linear_velocity = Vector3(1, 0, 0), rotation = Vector3(0, 1, 0)})
	var parcel := rigid(box(), Vector3(0, 0.5, 0))
	var platform: AnimatableBody3D = place(AnimatableBody3D.new(), Vector3(0, 5, 0), {}, box(Vector3(4, 1, 4)))
	var rider := rigid(box(), Vector3(0, 6, 0))
	for tick in 60:
		platform.position = Vector3(0, 5, (tick + 1) * TICK)
		await ticks(1)
	near(parcel.linear_velocity, Vector3(1, 0, 0), 0.02)
	near(platform.position.z, 1, 0.02)
	near(rider.linear_velocity, Vector3(0, 0, 1), 0.02)


func test_fast_body_does_not_tunnel() -> void:
	fixed(box(Vector3(0.05, 9, 9)), Vector3(10, 0, 0))
	var bullet := floating(sphere(0.05), Vector3.ZERO, {continuous_cd = true, linear_velocity = Vector3(270, 0, 0)})
	await ticks(10)
	check(bullet.position.x < 10)


func test_body_keeps_its_motion_out_of_the_tree_and_spaces_stay_apart() -> void:
	ground()
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var body := rigid(box(), Vector3(0, 0.6, 0), {linear_velocity = Vector3(2, 0, 0)})
	await ticks(2)
	body.reparent(viewport)
	await ticks(40)
	check(body.position.y < -1)
	near(body.linear_velocity.x, 2, 0.001)
	check(ray(body.position + Vector3.DOWN * 2, body.position).is_empty())


func test_vehicle_drives_on_its_wheels() -> void:
	ground()
	var car := VehicleBody3D.new()
	car.mass = 200
	for corner: Vector3 in [Vector3(1, 0, 1), Vector3(-1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, -1)]:
		var wheel := VehicleWheel3D.new()
		wheel.position = corner
		wheel.use_as_traction = true
		wheel.suspension_stiffness = 40
		car.add_child(wheel)
	place(car, Vector3(0, 0.7, 0), {}, box(Vector3(1.5, 0.4, 2)))
	car.engine_force = 100
	await ticks(120)
	check(car.get_child(0).is_in_contact())
	near(car.linear_velocity, Vector3(0, 0, 3.5), 0.5)


func test_physical_bones_hang_from_their_skeleton() -> void:
	var skeleton := Skeleton3D.new()
	var simulator := PhysicalBoneSimulator3D.new()
	skeleton.add_child(simulator)
	var bones: Array[PhysicalBone3D] = []
	for i in 3:
		skeleton.add_bone(str("bone", i))
		skeleton.set_bone_parent(i, i - 1)
		skeleton.set_bone_rest(i, Transform3D(Basis(), Vector3(1 if i else 0, 0, 0)))
	skeleton.reset_bone_poses()
	add_child(skeleton)
	for i in 3:
		var bone := PhysicalBone3D.new()
		attach(bone, sphere(0.2))
		bone.set("bone_name", str("bone", i))
		bone.body_offset = Transform3D(Basis(), Vector3(0.5, 0, 0))
		bone.joint_offset = Transform3D(Basis(), Vector3(-0.5, 0, 0))
		bone.joint_type = PhysicalBone3D.JOINT_TYPE_PIN
		bone.linear_damp = 3
		simulator.add_child(bone)
		bones.append(bone)
	await ticks(2)
	simulator.physical_bones_start_simulation([&"bone1", &"bone2"])
	await ticks(300)
	near(bones[0].global_position, Vector3(0.5, 0, 0), 0.01)
	near(bones[2].global_position, Vector3(1, -1.5, 0), 0.1)


func test_server_bodies_need_no_nodes() -> void:
	var shape := PhysicsServer3D.sphere_shape_create()
	PhysicsServer3D.shape_set_data(shape, 0.5)
	var body := PhysicsServer3D.body_create()
	PhysicsServer3D.body_add_shape(body, shape)
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	var heard := []
	var listener := func(_state: PhysicsDirectBodyState3D, data: int) -> void: heard.append(data)
	PhysicsServer3D.body_set_force_integration_callback(body, listener, 7)
	await ticks(3)
	equal(heard, [7, 7, 7])
	check(PhysicsServer3D.body_get_state(body, PhysicsServer3D.BODY_STATE_TRANSFORM).origin.y < 0)
	PhysicsServer3D.free_rid(shape)
	equal(PhysicsServer3D.body_get_shape_count(body), 0)
	PhysicsServer3D.free_rid(body)


func test_contacts_follow_a_teleport_and_a_disabled_shape() -> void:
	var shelf := fixed(box(), Vector3.ZERO)
	var crate := rigid(box(), Vector3(0, 1, 0), {contact_monitor = true, max_contacts_reported = 4})
	await ticks(90)
	check(crate.sleeping)
	crate.global_position = Vector3(0, 2, 0)
	crate.sleeping = false
	await ticks(5)
	equal(crate.get_colliding_bodies(), [])
	await ticks(30)
	equal(crate.get_colliding_bodies(), [shelf])
	shelf.get_child(0).disabled = true
	await ticks(30)
	check(crate.position.y < 0.5 and crate.get_contact_count() == 0)
