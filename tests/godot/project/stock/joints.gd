extends "../stage.gd"


## A weightless ball, joined at its centre to a static body.
func _joined(joint: Joint3D, properties: Dictionary, to_world := false) -> RigidBody3D:
	var at := Vector3(0, 0, get_child_count() * 10)
	var ball := floating(sphere(), at)
	join(joint, null if to_world else fixed(sphere(), at), ball, at, properties)
	ball.set_meta("start", at)
	return ball


func _offset(ball: RigidBody3D) -> Vector3:
	return ball.position - ball.get_meta("start")


func _turn(ball: RigidBody3D) -> Vector3:
	return ball.quaternion.get_axis() * wrapf(ball.quaternion.get_angle(), -PI, PI)


func test_pin_swings_with_a_pendulums_period() -> void:
	var bob := rigid(sphere(0.05), Vector3(sin(0.1), -cos(0.1), 0), {can_sleep = false})
	join(PinJoint3D.new(), null, bob, Vector3.ZERO)
	await ticks(roundi(PI * sqrt(1 / GRAVITY) / TICK))
	near(bob.position, Vector3(-sin(0.1), -cos(0.1), 0), 0.005)


func test_joint_excludes_collision_until_it_is_freed() -> void:
	var a := floating(sphere(), Vector3.ZERO)
	var b := floating(sphere(), Vector3(0.5, 0, 0))
	var joint := join(SliderJoint3D.new(), a, b, Vector3.ZERO)
	await ticks(20)
	near(b.position.x - a.position.x, 0.5, 1e-3)
	joint.free()
	await ticks(60)
	check(b.position.x - a.position.x > 0.95)


func test_joint_outlives_its_body() -> void:
	var upper := rigid(sphere(), Vector3.ZERO, {freeze = true})
	var lower := rigid(sphere(), Vector3(0, -2, 0), {can_sleep = false})
	join(PinJoint3D.new(), upper, lower, Vector3(0, -1, 0))
	await ticks(10)
	near(lower.position.y, -2, 0.01)
	upper.free()
	await ticks(30)
	check(lower.position.y < -3)


func test_hinge_limits_and_motor_turn_clockwise() -> void:
	var limits := {"angular_limit/enable": true, "angular_limit/lower": -0.3, "angular_limit/upper": 0.9}
	var doors := [_joined(HingeJoint3D.new(), limits), _joined(HingeJoint3D.new(), limits, true)]
	var motor := {"motor/enable": true, "motor/target_velocity": 2}
	var wheel := _joined(HingeJoint3D.new(), motor)
	var weak := _joined(HingeJoint3D.new(), motor.merged({"motor/max_impulse": 0.001}))
	for door: RigidBody3D in doors:
		door.constant_torque = Vector3(0.2, 0.2, -0.2)
	await ticks(120)
	for door: RigidBody3D in doors:
		near(_turn(door), Vector3(0, 0, -0.9), 0.03)
	near(wheel.angular_velocity, Vector3(0, 0, -2), 0.01)
	near(weak.angular_velocity.z, -120 * 0.001 / 0.1, 0.03)


func test_slider_stops_at_its_limits() -> void:
	var limits := {"linear_limit/lower_distance": -0.5, "linear_limit/upper_distance": 2}
	for end: float in limits.values():
		var bolt := _joined(SliderJoint3D.new(), limits)
		bolt.constant_force = Vector3(signf(end) * 3, 1, 1)
		bolt.constant_torque = Vector3.ONE * 0.1
		await ticks(120)
		near(_offset(bolt), Vector3(end, 0, 0), 0.03)
		near(_turn(bolt), Vector3.ZERO, 0.01)


func test_cone_twist_spans() -> void:
	for stop: Vector3 in [Vector3(0.3, 0, 0), Vector3(0, 0.6, 0), Vector3(0, 0, -0.6)]:
		var limb := _joined(ConeTwistJoint3D.new(), {swing_span = 0.6, twist_span = 0.3})
		limb.constant_torque = stop * 0.5
		await ticks(90)
		near(_turn(limb), stop, 0.03)


func test_6dof_linear_limits_make_a_box() -> void:
	var limits := {"linear_limit_x/upper_distance": 1, "linear_limit_y/lower_distance": -0.5}
	var ball := _joined(Generic6DOFJoint3D.new(), limits.merged({"linear_limit_z/upper_distance": 0.25}))
	ball.constant_force = Vector3(3, -3, 3)
	await ticks(90)
	near(_offset(ball), Vector3(1, -0.5, 0.25), 0.03)


func test_6dof_angular_limits_and_motors_on_each_axis() -> void:
	for axis in 3:
		var letter := "xyz"[axis]
		var direction := Basis()[axis]
		var limits := {"angular_limit_%s/lower_angle" % letter: -0.2, "angular_limit_%s/upper_angle" % letter: 0.8}
		var door := _joined(Generic6DOFJoint3D.new(), limits)
		door.constant_torque = direction * -0.3
		var motor := {"angular_limit_%s/enabled" % letter: false, "angular_motor_%s/enabled" % letter: true}
		var wheel := _joined(Generic6DOFJoint3D.new(), motor.merged({"angular_motor_%s/target_velocity" % letter: 5}))
		await ticks(90)
		near(_turn(door), direction * -0.8, 0.03)
		near(wheel.angular_velocity, direction * -5, 0.05)


func test_6dof_uneven_swing_leaves_a_slide_straight() -> void:
	var limits := {"linear_limit_x/upper_distance": 1, "angular_limit_x/upper_angle": 0.1}
	var ball := _joined(Generic6DOFJoint3D.new(), limits.merged({"angular_limit_z/upper_angle": 0.8}))
	ball.constant_force = Vector3(3, 0, 0)
	ball.constant_torque = Vector3(0, 0, -0.3)
	await ticks(90)
	near(_offset(ball), Vector3(1, 0, 0), 0.03)
	near(_turn(ball), Vector3(0, 0, -0.8), 0.03)


func test_6dof_springs_and_linear_motor() -> void:
	var spring := {"linear_limit_y/enabled": false, "linear_spring_y/enabled": true}
	spring.merge({"linear_spring_y/stiffness": 100, "linear_spring_y/damping": 10})
	var hung := _joined(Generic6DOFJoint3D.new(), spring.merged({"linear_spring_y/equilibrium_point": 0.5}))
	hung.gravity_scale = 1
	var coil := {"angular_limit_y/enabled": false, "angular_spring_y/enabled": true}
	coil.merge({"angular_spring_y/stiffness": 10, "angular_spring_y/damping": 2})
	var turned := _joined(Generic6DOFJoint3D.new(), coil.merged({"angular_spring_y/equilibrium_point": 0.5}))
	var motor := {"linear_limit_x/enabled": false, "linear_motor_x/enabled": true}
	motor.merge({"linear_motor_x/target_velocity": 1.5, "linear_motor_x/force_limit": 100})
	var driven := _joined(Generic6DOFJoint3D.new(), motor)
	await ticks(120)
	near(_offset(hung), Vector3(0, 0.5 - GRAVITY / 100, 0), 0.005)
	near(_turn(turned), Vector3(0, -0.5, 0), 0.01)
	near(driven.linear_velocity, Vector3(1.5, 0, 0), 0.01)
