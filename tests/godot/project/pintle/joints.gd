extends "../stage.gd"

enum { FIXED, POINT, HINGE, SLIDER, CONE, SWING_TWIST, DISTANCE, GENERIC }


func _hold(child: PhysicsBody3D, at: Vector3, properties := {}) -> PintleJoint3D:
	return place(PintleJoint3D.new(), at, properties.merged({child_actor = child.get_path()}))


## A bulb, level with the point that it hangs from.
func _lamp() -> PackedScene:
	var lamp := Node3D.new()
	var bulb := RigidBody3D.new()
	bulb.name = "Bulb"
	bulb.position = Vector3(1, 0, 0)
	bulb.linear_damp = 1
	lamp.add_child(bulb)
	var joint := PintleJoint3D.new()
	joint.name = "Joint"
	joint.type = POINT
	joint.child_actor = ^"../Bulb"
	lamp.add_child(joint)
	for node: Node in [bulb, attach(bulb, sphere(0.1)), joint]:
		node.owner = lamp
	var scene := PackedScene.new()
	scene.pack(lamp)
	lamp.free()
	return scene


func test_load_is_read_and_breaks_a_weak_joint_once() -> void:
	var strong := _hold(rigid(sphere(), Vector3(0.5, 0, 0), {mass = 10}), Vector3.ZERO, {break_force = 110})
	var load_body := rigid(sphere(), Vector3(5, 0, 0), {mass = 10})
	var weak := _hold(load_body, Vector3(5, 1, 0), {break_force = 90})
	var breaks := record(weak.joint_broke)
	await ticks(20)
	near(strong.get_force(), Vector3(0, 10 * GRAVITY, 0), 0.1)
	near(strong.get_torque(), Vector3(0, 0, 5 * GRAVITY), 0.1)
	equal([breaks.size(), weak.is_broken(), strong.is_broken()], [1, true, false])
	check(load_body.position.y < -0.4)
	strong.break_joint()
	await ticks(1)
	check(strong.is_broken())


func test_stock_joint_is_read_and_broken() -> void:
	var joint := join(PinJoint3D.new(), null, rigid(sphere(), Vector3.DOWN, {mass = 10}), Vector3.ZERO)
	var breaks := record(Pintle.joint_broke)
	await ticks(2)
	near(Pintle.joint_get_force(joint.get_rid()), Vector3(0, 10 * GRAVITY, 0), 0.1)
	near(Pintle.joint_get_torque(joint.get_rid()), Vector3.ZERO, 0.01)
	Pintle.joint_set_break_limits(joint.get_rid(), 90, 0)
	await ticks(5)
	equal(breaks, [joint.get_rid()])
	check(Pintle.joint_is_broken(joint.get_rid()))


func test_instances_hang_where_they_are_placed_and_follow_a_room() -> void:
	var scene := _lamp()
	var room := place(AnimatableBody3D.new(), Vector3(10, 3, 0))
	var lamps: Array[Node3D] = [scene.instantiate(), scene.instantiate(), scene.instantiate()]
	place(lamps[0], Vector3(0, 3, 0))
	add_child(lamps[1])
	lamps[1].position = Vector3(5, 3, 0)
	room.add_child(lamps[2])
	for tick in 600:
		await ticks(1)
		room.position = Vector3(10, 3, minf(tick * TICK, 2))
	for i in 3:
		near(lamps[i].get_node("Bulb").global_position, Vector3(5 * i, 2, 2 if i == 2 else 0), 0.03)


func _swing_from_a_falling_body(nested: bool) -> Array[Transform3D]:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	var carrier := RigidBody3D.new()
	carrier.angular_velocity = Vector3(0, 3, 1)
	attach(carrier, sphere(0.2))
	viewport.add_child(carrier)
	var lamp := _lamp().instantiate()
	(carrier as Node if nested else viewport).add_child(lamp)
	if not nested:
		lamp.get_node("Joint").parent_actor = carrier.get_path()
	var bulb: RigidBody3D = lamp.get_node("Bulb")
	bulb.linear_velocity = Vector3(2, 0, 3)
	await ticks(60)
	return [carrier.global_transform, bulb.global_transform]


func test_nesting_under_a_rigid_body_equals_a_reference() -> void:
	var nested := await _swing_from_a_falling_body(true)
	near(nested[0].origin.distance_to(nested[1].origin), 1, 0.001)
	equal(nested, await _swing_from_a_falling_body(false))


func test_anchor_gives_the_start_and_a_drive_turns_it_back() -> void:
	var door := floating(box(), Vector3.ZERO)
	var anchor := place(Node3D.new(), Vector3.ZERO, {rotation = Vector3(0.5, 0, 0)})
	var hinge := _hold(door, Vector3.ZERO, {type = HINGE, child_anchor = anchor.get_path()})
	await ticks(1)
	near(hinge.get_angles(), Vector3(0.5, 0, 0), 1e-3)
	hinge.drive_mode = 2
	await ticks(30)
	near(door.rotation, Vector3(-0.5, 0, 0), 1e-3)


func test_profile_is_shared_and_live() -> void:
	var profile := PintleJointProfile.new()
	profile.linear_drive_x_enable_position = true
	profile.linear_drive_x_enable_velocity = true
	profile.linear_drive_x_stiffness = 100
	profile.linear_drive_x_damping = 20
	var springs: Array[PintleJoint3D] = []
	for mass: float in [1, 2]:
		var properties := {type = SLIDER, profile = profile, rotation = Vector3(0, 0, PI / 2)}
		springs.append(_hold(rigid(sphere(), Vector3(3 * mass, 0, 0), {mass = mass}), Vector3.ZERO, properties))
	for stiffness: float in [100, 200]:
		profile.linear_drive_x_stiffness = stiffness
		await ticks(90)
		near(springs[0].get_offset().x, -GRAVITY / stiffness, 0.002)
		near(springs[1].get_offset().x, -2 * GRAVITY / stiffness, 0.002)


func test_inspector_shows_the_types_fields_and_bad_values_are_refused() -> void:
	expect_error("break_force is -1")
	var joint: PintleJoint3D = place(PintleJoint3D.new(), Vector3.ZERO, {type = SLIDER, break_force = -1})
	equal(joint.break_force, 0)
	var shown := {}
	for property in joint.get_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			shown[property.name] = property.hint_string
	check(shown.lower_limit.ends_with("suffix:m") and not "cone_angle" in shown)
	expect_error("child_actor must be a PhysicsBody3D")
	await ticks(2)
