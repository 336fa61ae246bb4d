extends "../stage.gd"


func test_bodies_enter_and_exit() -> void:
	var zone := area(box(Vector3(4, 2, 4)), Vector3.ZERO)
	var entered := record(zone.body_entered)
	var exited := record(zone.body_exited)
	var ball := rigid(sphere(), Vector3(0, 2, 0))
	rigid(sphere(), Vector3(1.5, 2, 0), {collision_layer = 2})
	await ticks(35)
	equal(zone.get_overlapping_bodies(), [ball])
	await ticks(35)
	equal(entered, [ball])
	equal(exited, [ball])


func test_sleeping_and_kinematic_bodies_are_seen_until_they_go() -> void:
	var sleeper := rigid(sphere(), Vector3.ZERO, {sleeping = true})
	var walker := place(CharacterBody3D.new(), Vector3(1.5, 0, 0), {}, sphere())
	var zone := area(box(Vector3(4, 2, 4)), Vector3.ZERO)
	await ticks(3)
	check(zone.overlaps_body(sleeper) and zone.overlaps_body(walker))
	walker.free()
	zone.position.y = 9
	await ticks(3)
	check(not zone.has_overlapping_bodies())


func test_monitoring_and_monitorable() -> void:
	var zone := area(box(), Vector3.ZERO)
	var other := area(box(), Vector3(0.5, 0, 0), {monitoring = false})
	await ticks(3)
	equal(zone.get_overlapping_areas(), [other])
	other.monitorable = false
	other.monitoring = true
	await ticks(3)
	equal(zone.get_overlapping_areas(), [])
	equal(other.get_overlapping_areas(), [zone])


func test_shape_numbers_count_disabled_shapes() -> void:
	var zone := area(box(), Vector3.ZERO)
	var body := floating(sphere(), Vector3(5, 0, 0))
	var first: CollisionShape3D = body.get_child(0)
	first.disabled = true
	var second := attach(body, sphere(), Vector3(-5, 0, 0))
	var heard := []
	var listen := func(_rid: RID, _body: Node3D, shape: int, _own: int, what: String) -> void: heard.append([what, shape])
	zone.body_shape_entered.connect(listen.bind("in"))
	zone.body_shape_exited.connect(listen.bind("out"))
	await ticks(3)
	second.disabled = true
	await ticks(3)
	equal(heard, [["in", 1], ["out", 1]])


func _gravity_in(modes: Array[int]) -> Vector3:
	var at := Vector3(get_child_count() * 20, 0, 0)
	for i in modes.size():
		var properties := {gravity_space_override = modes[i], gravity = 1, priority = 9 - i}
		area(sphere(5), at, properties.merged({gravity_direction = [Vector3.RIGHT, Vector3.BACK][i]}))
	var body := rigid(sphere(), at)
	await ticks(4)
	var before := body.linear_velocity
	await ticks(6)
	near(body.get_gravity(), (body.linear_velocity - before) / (6 * TICK), 0.01)
	return body.get_gravity()


func test_gravity_overrides_go_by_priority() -> void:
	var add := Area3D.SPACE_OVERRIDE_COMBINE
	near(await _gravity_in([add, add]), Vector3(1, -GRAVITY, 1), 1e-4)
	near(await _gravity_in([add, Area3D.SPACE_OVERRIDE_COMBINE_REPLACE]), Vector3(1, 0, 1), 1e-4)
	near(await _gravity_in([Area3D.SPACE_OVERRIDE_REPLACE, add]), Vector3(1, 0, 0), 1e-4)
	near(await _gravity_in([add, Area3D.SPACE_OVERRIDE_REPLACE_COMBINE]), Vector3(0, -GRAVITY, 1), 1e-4)


func test_point_gravity_holds_a_sleeper_on_a_planet() -> void:
	var pull := {gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE, gravity_point = true}
	var field := area(sphere(20), Vector3.ZERO, pull.merged({gravity_point_center = Vector3.ZERO}))
	field.gravity_point_unit_distance = 2.5
	fixed(box(Vector3(9, 9, 9)), Vector3.ZERO)
	var crate := rigid(box(), Vector3(5.2, 0, 0))
	await ticks(150)
	check(crate.sleeping)
	near(crate.get_gravity(), Vector3(-GRAVITY / 4, 0, 0), 0.1)
	field.free()
	crate.sleeping = false
	await ticks(5)
	near(crate.get_gravity(), Vector3(0, -GRAVITY, 0), 1e-4)


func test_damping_override() -> void:
	area(sphere(20), Vector3.ZERO, {linear_damp_space_override = Area3D.SPACE_OVERRIDE_REPLACE, linear_damp = 3})
	var body := floating(sphere(), Vector3.ZERO, {linear_damp_mode = RigidBody3D.DAMP_MODE_COMBINE, linear_damp = 1})
	await ticks(3)
	body.linear_velocity = Vector3(10, 0, 0)
	await ticks(15)
	near(body.linear_velocity.x, 10 * pow(1 - 4 * TICK, 15), 0.05)
