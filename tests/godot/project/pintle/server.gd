extends "../stage.gd"


func test_pintle_is_the_server() -> void:
	equal(PhysicsServer3D.get_class(), "PintlePhysicsServer3D")


func test_chain_holds_100_kg_within_a_millimetre() -> void:
	near(await measure_chain(Vector3.DOWN), 0, 0.001)
	near(await measure_chain(Vector3.RIGHT), 0, 0.001)


func test_soft_body_gives_one_error() -> void:
	expect_error("soft bodies are not supported")
	place(SoftBody3D.new(), Vector3.ZERO, {mesh = PlaneMesh.new()})
	await ticks(5)


func test_bad_calls_are_refused() -> void:
	var body := floating(box(), Vector3.ZERO)
	expect_error("is not a body")
	PhysicsServer3D.body_set_mode(get_world_3d().space, PhysicsServer3D.BODY_MODE_STATIC)
	expect_error("there is no shape 5")
	PhysicsServer3D.body_remove_shape(body.get_rid(), 5)
	expect_error("linear_velocity")
	body.linear_velocity = Vector3(NAN, 0, 0)
	await ticks(2)
	equal(body.position, Vector3.ZERO)


func test_flat_empty_and_concave_shapes_are_taken() -> void:
	var sheet := ConvexPolygonShape3D.new()
	sheet.points = [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(0, 0, 9)]
	attach(fixed(sheet, Vector3.ZERO), ConcavePolygonShape3D.new())
	fixed(box(Vector3.ZERO), Vector3(5, 5, 5))
	var crate := rigid(BoxMesh.new().create_trimesh_shape(), Vector3(0, 1, 0))
	await ticks(60)
	near(crate.position.y, 0.5, 0.02)


func test_area_sees_static_bodies_and_bullets() -> void:
	var zone := area(box(Vector3(0.1, 9, 9)), Vector3.ZERO)
	var entered := record(zone.body_entered)
	var post := fixed(box(), Vector3(0, 3, 0))
	var bullet := floating(sphere(0.05), Vector3(-12, 0, 0), {linear_velocity = Vector3(300, 0, 0)})
	await ticks(8)
	equal(entered, [post, bullet])
	equal(zone.get_overlapping_bodies(), [post])


func test_callback_may_free_other_bodies() -> void:
	var bodies: Array[RID] = [PhysicsServer3D.body_create(), PhysicsServer3D.body_create()]
	var calls := []
	for i in 2:
		PhysicsServer3D.body_set_space(bodies[i], get_world_3d().space)
		var free_the_other := func(_state: PhysicsDirectBodyState3D) -> void:
			calls.append(i)
			PhysicsServer3D.free_rid(bodies[1 - i])
		PhysicsServer3D.body_set_state_sync_callback(bodies[i], free_the_other)
	await ticks(1)
	equal(calls.size(), 1)
	PhysicsServer3D.free_rid(bodies[calls[0]])


func test_body_that_starts_asleep_hangs_until_it_is_touched() -> void:
	var hanging := rigid(box(), Vector3.ZERO, {sleeping = true})
	rigid(box(), Vector3(0, 3, 0))
	await ticks(30)
	equal(hanging.position, Vector3.ZERO)
	await ticks(30)
	check(hanging.position.y < -0.5 and not hanging.sleeping)
