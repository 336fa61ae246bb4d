extends "../stage.gd"


func _slope(two_sided := false) -> ConcavePolygonShape3D:
	var mesh := ConcavePolygonShape3D.new()
	var corners := [Vector3(-2, 0, -2), Vector3(2, 1, -2), Vector3(2, 1, 2), Vector3(-2, 0, 2)]
	mesh.set_faces([corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]])
	mesh.backface_collision = two_sided
	return mesh


func _hull() -> ConvexPolygonShape3D:
	var mesh := BoxMesh.new()
	var hull := ConvexPolygonShape3D.new()
	hull.points = mesh.get_mesh_arrays()[Mesh.ARRAY_VERTEX]
	return hull


func _height_at(x: float, z: float) -> float:
	return ray(Vector3(x, 20, z), Vector3(x, -20, z)).get("position", Vector3.INF).y


func _probe(shape: Shape3D, at: Vector3, motion := Vector3.ZERO) -> PhysicsShapeQueryParameters3D:
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = shape
	query.transform.origin = at
	query.motion = motion
	return query


func test_every_solid_rests_on_every_floor() -> void:
	var heights := HeightMapShape3D.new()
	heights.map_width = 30
	heights.map_depth = 4
	var floors: Array[Shape3D] = [WorldBoundaryShape3D.new(), heights, PlaneMesh.new().create_trimesh_shape()]
	var bodies := {}
	for i in floors.size():
		var layers := {collision_layer = 1 << i, collision_mask = 1 << i}
		fixed(floors[i], Vector3.ZERO, layers.merged({scale = Vector3.ONE * (15 if i == 2 else 1)}))
		var x := -6.0
		for shape: Shape3D in [sphere(), box(), _hull(), capsule(), CylinderShape3D.new()]:
			var height := 1.0 if x > 0 else 0.5
			bodies[rigid(shape, Vector3(x, 1.2, 0.2), layers.merged({lock_rotation = true}))] = height
			x += 3
	await ticks(60)
	for body: RigidBody3D in bodies:
		near(body.position.y, bodies[body], 0.025)


func test_shapes_follow_scale_mirrors_and_edits() -> void:
	var crate := box()
	fixed(crate, Vector3.ZERO, {scale = Vector3(1, 4, 1)})
	fixed(_slope(), Vector3(10, 0, 0))
	fixed(_slope(true), Vector3(20, 0, 0), {scale = Vector3(-1, 1, 1)})
	var heights := HeightMapShape3D.new()
	heights.map_width = 3
	heights.map_depth = 3
	heights.map_data = [0, 1, 2, 3, 4, 5, 6, 7, 8]
	fixed(heights, Vector3(30, 0, 0))
	await ticks(1)
	near(_height_at(0, 0), 2, 1e-3)
	near(_height_at(11, 0), 0.75, 1e-3)
	near(_height_at(21, 0), 0.25, 1e-3)
	near(_height_at(30.5, -0.25), 3.75, 0.02)
	crate.size = Vector3(1, 2, 1)
	await ticks(1)
	near(_height_at(0, 0), 4, 1e-3)


func test_ray_results_and_filters() -> void:
	var body := fixed(box(), Vector3(9, 0, 0), {collision_layer = 2})
	attach(body, sphere(), Vector3(-9, 0, 0))
	var zone := area(box(), Vector3(0, 2, 0))
	await ticks(1)
	var query := PhysicsRayQueryParameters3D.create(Vector3(0, 5, 0), Vector3(0, -5, 0))
	var hit := space().intersect_ray(query)
	equal([hit.collider, hit.rid, hit.shape, hit.face_index], [body, body.get_rid(), 1, -1])
	near(hit.position, Vector3(0, 0.5, 0), 1e-4)
	near(hit.normal, Vector3.UP, 1e-4)
	query.collision_mask = 1
	equal(space().intersect_ray(query), {})
	query.collide_with_areas = true
	equal(space().intersect_ray(query).collider, zone)
	query.exclude = [zone.get_rid()]
	equal(space().intersect_ray(query), {})
	query = PhysicsRayQueryParameters3D.create(Vector3.ZERO, Vector3(0, -5, 0))
	equal(space().intersect_ray(query), {})
	query.hit_from_inside = true
	equal(space().intersect_ray(query).normal, Vector3.ZERO)


func test_rays_and_back_faces() -> void:
	fixed(_slope(), Vector3.ZERO)
	fixed(_slope(true), Vector3(0, 2, 0))
	await ticks(1)
	var query := PhysicsRayQueryParameters3D.create(Vector3(0, -5, 1), Vector3(0, 5, 1))
	near(space().intersect_ray(query).position.y, 2.5, 1e-3)
	query.hit_back_faces = false
	equal(space().intersect_ray(query), {})
	query.from.y = 9
	query.to.y = 0
	near(space().intersect_ray(query).position.y, 2.5, 1e-3)


func test_point_and_shape_queries() -> void:
	var body := fixed(box(), Vector3.ZERO)
	await ticks(1)
	var point := PhysicsPointQueryParameters3D.new()
	equal(space().intersect_point(point)[0].collider, body)
	point.position = Vector3.UP
	equal(space().intersect_point(point).size(), 0)
	var query := _probe(sphere(), Vector3(0, 0.9, 0))
	equal(space().intersect_shape(query)[0].collider, body)
	near(space().get_rest_info(query).normal, Vector3.UP, 1e-3)
	var points := space().collide_shape(query)
	near(points[0], Vector3(0, 0.4, 0), 1e-3)
	near(points[1], Vector3(0, 0.5, 0), 1e-3)
	query.transform.origin.y = 1.1
	equal(space().intersect_shape(query).size(), 0)
	query.margin = 0.2
	equal(space().intersect_shape(query).size(), 1)


func test_casts_stop_at_obstacles_and_pass_what_they_start_in() -> void:
	fixed(box(), Vector3.ZERO)
	fixed(box(), Vector3(5, 0, 0))
	await ticks(1)
	var fractions := space().cast_motion(_probe(sphere(), Vector3(-0.2, 0, 0), Vector3(10, 0, 0)))
	check(fractions[0] < fractions[1])
	near(fractions[0], 0.42, 0.005)
	equal(space().cast_motion(_probe(box(), Vector3(0, 3, 0), Vector3(9, 0, 0))), PackedFloat32Array([1, 1]))


func test_cast_nodes() -> void:
	var floor_body := ground()
	var down := {target_position = Vector3(0, -5, 0)}
	var beam: RayCast3D = place(RayCast3D.new(), Vector3(0, 3, 0), down)
	var sweep: ShapeCast3D = place(ShapeCast3D.new(), Vector3(0, 3, 0), down.merged({shape = capsule()}))
	var arm: SpringArm3D = place(SpringArm3D.new(), Vector3(0, 3, 0), {spring_length = 9, rotation = Vector3(PI / 2, 0, 0)})
	await ticks(3)
	equal(beam.get_collider(), floor_body)
	equal(sweep.get_collision_count(), 1)
	near(sweep.get_collision_point(0), Vector3.ZERO, 0.01)
	near(sweep.get_closest_collision_safe_fraction(), 0.4, 0.005)
	near(arm.get_hit_length(), 3, 0.02)


func test_picking_skips_what_is_not_pickable() -> void:
	var viewport := SubViewport.new()
	viewport.physics_object_picking = true
	add_child(viewport)
	viewport.add_child(Camera3D.new())
	viewport.notification(NOTIFICATION_VP_MOUSE_ENTER)
	var hidden := record(fixed(box(), Vector3(0, 0, -3), {input_ray_pickable = false}).input_event)
	var picked := record(fixed(box(), Vector3(0, 0, -6)).input_event)
	await ticks(2)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = viewport.size / 2.0
	viewport.push_input(click, true)
	await ticks(2)
	equal([hidden.size(), picked.size()], [0, 1])
