extends "../stage.gd"


func _walker(at: Vector3, shape: Shape3D = capsule(), properties := {}) -> CharacterBody3D:
	return place(CharacterBody3D.new(), at, properties, shape)


## Gives the number of ticks that it spent off the floor.
func _walk(walker: CharacterBody3D, pace: Vector3, count: int) -> int:
	var airborne := 0
	for tick in count:
		await ticks(1)
		walker.velocity = Vector3(pace.x, walker.velocity.y - GRAVITY * TICK, pace.z)
		walker.move_and_slide()
		airborne += int(not walker.is_on_floor())
	return airborne


func _ramp(degrees: float) -> void:
	var turn := Basis(Vector3.BACK, deg_to_rad(degrees))
	fixed(box(Vector3(20, 1, 20)), Vector3(2, 0, 0) + turn * Vector3(10, -0.5, 0), {basis = turn})


func test_each_shape_lands_and_slides_along_a_wall() -> void:
	ground()
	var wall := fixed(box(Vector3(1, 9, 90)), Vector3(2.5, 0, 0))
	for shape: Shape3D in [capsule(), box(Vector3(1, 2, 1)), CylinderShape3D.new()]:
		var walker := _walker(Vector3(0, 1.5, 0), shape)
		await _walk(walker, Vector3.ZERO, 30)
		equal(await _walk(walker, Vector3(3, 0, 2), 60), 0)
		near(walker.position, Vector3(1.5, 1, 2), 0.02)
		check(walker.is_on_wall())
		near(walker.get_wall_normal(), Vector3.LEFT, 1e-3)
		equal(walker.move_and_collide(Vector3.RIGHT, true).get_collider(), wall)
		walker.free()


func test_gentle_slope_is_climbed_stood_on_and_snapped_to() -> void:
	ground()
	_ramp(30)
	var walker := _walker(Vector3(0, 1, 0))
	await _walk(walker, Vector3(3, 0, 0), 120)
	check(walker.position.y > 2.5)
	near(walker.get_floor_angle(), deg_to_rad(30), 1e-3)
	var stop := walker.position
	await _walk(walker, Vector3.ZERO, 60)
	near(walker.position, stop, 0.005)
	equal(await _walk(walker, Vector3(-3, 0, 0), 120), 0)


func test_steep_slope_is_a_wall() -> void:
	ground()
	_ramp(60)
	var walker := _walker(Vector3(0, 1, 0))
	await _walk(walker, Vector3(3, 0, 0), 90)
	check(walker.is_on_wall() and walker.is_on_floor())
	near(walker.position.y, 1, 0.02)


func test_low_step_is_climbed_and_a_high_one_is_not() -> void:
	ground()
	fixed(box(Vector3(9, 0.2, 9)), Vector3(6, 0, 0))
	fixed(box(Vector3(9, 2, 9)), Vector3(9, 0, 0))
	var walker := _walker(Vector3(0, 1, 0))
	await _walk(walker, Vector3(3, 0, 0), 120)
	near(walker.position, Vector3(4, 1.1, 0), 0.02)


func test_seams_of_a_mesh_do_not_catch() -> void:
	var tiles := PlaneMesh.new()
	tiles.size = Vector2(20, 20)
	tiles.subdivide_width = 19
	tiles.subdivide_depth = 19
	fixed(tiles.create_trimesh_shape(), Vector3.ZERO)
	for shape: Shape3D in [capsule(), box(Vector3(1, 2, 1))]:
		var walker := _walker(Vector3(0, 1.01, 0), shape)
		await _walk(walker, Vector3.ZERO, 10)
		equal(await _walk(walker, Vector3(4, 0, 3), 60), 0)
		near(walker.position, Vector3(4, 1, 3), 0.02)
		walker.free()


func test_jump_meets_the_ceiling() -> void:
	ground()
	fixed(box(Vector3(9, 1, 9)), Vector3(0, 3, 0))
	var walker := _walker(Vector3(0, 1, 0))
	await _walk(walker, Vector3.ZERO, 5)
	walker.velocity.y = 10
	await _walk(walker, Vector3.ZERO, 4)
	check(walker.is_on_ceiling() and not walker.is_on_floor())


func test_platform_carries_its_rider() -> void:
	var platform: AnimatableBody3D = place(AnimatableBody3D.new(), Vector3(0, -0.5, 0), {}, box(Vector3(4, 1, 4)))
	var walker := _walker(Vector3(0, 1, 0))
	await _walk(walker, Vector3.ZERO, 5)
	for tick in 60:
		platform.position = Vector3(2, 1, 0) * (tick + 1) * TICK - Vector3(0, 0.5, 0)
		equal(await _walk(walker, Vector3.ZERO, 1), 0)
	near(walker.position - platform.position, Vector3(0, 1.5, 0), 0.05)
	near(walker.get_platform_velocity(), Vector3(2, 1, 0), 0.01)


func test_separation_ray_stands_and_climbs_stairs() -> void:
	ground()
	fixed(box(Vector3(9, 0.6, 9)), Vector3(6, 0, 0))
	var walker := _walker(Vector3(0, 1.3, 0), sphere(0.4))
	attach(walker, SeparationRayShape3D.new()).rotation.x = PI / 2
	await _walk(walker, Vector3.ZERO, 40)
	near(walker.position.y, 1, 0.02)
	equal(await _walk(walker, Vector3(3, 0, 0), 60), 0)
	near(walker.position, Vector3(3, 1.3, 0), 0.03)


func test_motion_test_reports_travel_recovery_and_exclusions() -> void:
	var floor_body := ground()
	var walker := _walker(Vector3(0, 3, 0))
	await ticks(1)
	var hit := walker.move_and_collide(Vector3(0, -4, 0), true)
	near(hit.get_travel(), Vector3(0, -2, 0), 0.01)
	near(hit.get_remainder(), Vector3(0, -2, 0), 0.01)
	near(hit.get_position(), Vector3.ZERO, 0.01)
	var sunk := Transform3D(Basis(), Vector3(0, 0.9, 0))
	check(walker.test_move(sunk, Vector3.ZERO, null, 0.001, true))
	check(not walker.test_move(walker.transform, Vector3.ZERO, null, 0.001, true))
	var trial := PhysicsTestMotionParameters3D.new()
	trial.from = walker.transform
	trial.motion = Vector3(0, -4, 0)
	trial.exclude_bodies = [floor_body.get_rid()]
	check(not PhysicsServer3D.body_test_motion(walker.get_rid(), trial))
	walker.add_collision_exception_with(floor_body)
	check(not walker.test_move(walker.transform, trial.motion))


func test_rider_stops_with_its_platform_and_outlives_it() -> void:
	var platform: AnimatableBody3D = place(AnimatableBody3D.new(), Vector3(0, -0.5, 0), {}, box(Vector3(4, 1, 4)))
	var walker := _walker(Vector3(0, 1, 0))
	for tick in 30:
		platform.position.x = tick * TICK
		await _walk(walker, Vector3.ZERO, 1)
	await _walk(walker, Vector3.ZERO, 5)
	var stop := walker.position
	await _walk(walker, Vector3.ZERO, 60)
	near(walker.position, stop, 0.002)
	platform.free()
	equal(await _walk(walker, Vector3.ZERO, 5), 5)


func test_character_is_stopped_by_characters_and_a_corner() -> void:
	ground()
	_walker(Vector3(3, 1, 0))
	var walker := _walker(Vector3(0, 1, 0))
	for side: float in [-1, 1]:
		fixed(box(Vector3(9, 9, 0.2)), Vector3(3, 0, 20 + side * 1.5), {rotation = Vector3(0, side * 0.5, 0)})
	var cornered := _walker(Vector3(0, 1, 20.3))
	await _walk(walker, Vector3(3, 0, 0), 60)
	near(walker.position, Vector3(2, 1, 0), 0.02)
	await _walk(cornered, Vector3(5, 0, 0), 90)
	var stop := cornered.position
	equal(await _walk(cornered, Vector3(5, 0, 0), 30), 0)
	near(cornered.position, stop, 0.005)
	near(stop.z, 20, 0.02)
