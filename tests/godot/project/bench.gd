## Measures the scene that the command line names, using stock nodes only.
extends SceneTree


class Bench:
	extends "stage.gd"

	## Each bone's parent, centre, pivot, length and whether it is a hinge.
	const BONES := [
		[-1, Vector3(0, 1, 0), Vector3.ZERO, 0.3, false],
		[0, Vector3(0, 1.35, 0), Vector3(0, 1.15, 0), 0.4, false],
		[1, Vector3(0, 1.7, 0), Vector3(0, 1.55, 0), 0.25, false],
		[1, Vector3(0.25, 1.35, 0), Vector3(0.25, 1.5, 0), 0.3, false],
		[3, Vector3(0.25, 1.05, 0), Vector3(0.25, 1.2, 0), 0.3, true],
		[1, Vector3(-0.25, 1.35, 0), Vector3(-0.25, 1.5, 0), 0.3, false],
		[5, Vector3(-0.25, 1.05, 0), Vector3(-0.25, 1.2, 0), 0.3, true],
		[0, Vector3(0.11, 0.65, 0), Vector3(0.11, 0.85, 0), 0.4, false],
		[7, Vector3(0.11, 0.25, 0), Vector3(0.11, 0.45, 0), 0.4, true],
		[0, Vector3(-0.11, 0.65, 0), Vector3(-0.11, 0.85, 0), 0.4, false],
		[9, Vector3(-0.11, 0.25, 0), Vector3(-0.11, 0.45, 0), 0.4, true],
	]

	var pivots: Array[Array] = []

	func chain() -> Dictionary:
		var hanging := await measure_chain(Vector3.DOWN)
		return {hanging_gap_mm = 1000 * hanging, swinging_gap_mm = 1000 * await measure_chain(Vector3.RIGHT)}

	func add_ragdoll(pose: Transform3D) -> void:
		var bodies: Array[RigidBody3D] = []
		for bone: Array in BONES:
			var shape := capsule(0.12 if bodies.size() < 3 else 0.07, bone[3])
			bodies.append(place(RigidBody3D.new(), pose * bone[1], {basis = pose.basis, mass = 5}, shape))
			if bone[0] < 0:
				continue
			var parent := bodies[bone[0]]
			if bone[4]:
				var limits := {"angular_limit/enable": true, "angular_limit/lower": 0, "angular_limit/upper": 2}
				limits.basis = pose.basis * Basis(Vector3.UP, PI / 2)
				join(HingeJoint3D.new(), parent, bodies[-1], pose * bone[2], limits)
			else:
				var spans := {swing_span = 0.8, twist_span = 0.5, basis = pose.basis * Basis(Vector3.BACK, PI / 2)}
				join(ConeTwistJoint3D.new(), parent, bodies[-1], pose * bone[2], spans)
			pivots.append([parent, bone[2] - BONES[bone[0]][1], bodies[-1], bone[2] - bone[1]])

	func ragdolls() -> Dictionary:
		ground()
		for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
			fixed(box(Vector3(14, 30, 14) - side.abs() * 13), side * 6)
		for i in 200:
			var turn := Basis(Vector3.UP, randf() * TAU) * Basis(Vector3.RIGHT, PI / 2)
			var at := Vector3(i % 5 * 2 - 4, 1 + floori(i / 25.0) * 0.7, floori(i / 5.0) % 5 * 2 - 4)
			add_ragdoll(Transform3D(turn, at - turn * Vector3(0, 0.9, 0)))
		await ticks(2)
		var time := 0
		var worst := 0.0
		var total := 0.0
		for lap in 30:
			var start := Time.get_ticks_usec()
			await ticks(10)
			time += Time.get_ticks_usec() - start
			for pivot in pivots:
				var gap: float = (pivot[0].transform * pivot[1]).distance_to(pivot[2].transform * pivot[3])
				worst = maxf(worst, gap)
				total += gap
		return {frame_ms = time / 300e3, worst_gap_mm = 1000 * worst, mean_gap_mm = 1000 * total / 30 / pivots.size()}

	func add_level() -> void:
		var heights := HeightMapShape3D.new()
		heights.map_width = 101
		heights.map_depth = 101
		heights.map_data = range(101 * 101).map(func(i: int) -> float: return sin(i % 101 * 0.3) + sin(i * 0.002))
		fixed(heights, Vector3.ZERO)
		for i in 1000:
			fixed([box(), sphere(), capsule()][i % 3], somewhere(randf_range(-1, 2)))

	func somewhere(height: float) -> Vector3:
		return Vector3(randf_range(-40, 40), height, randf_range(-40, 40))

	func rays() -> Dictionary:
		add_level()
		var queries: Array[PhysicsRayQueryParameters3D] = []
		for i in 10000:
			queries.append(PhysicsRayQueryParameters3D.create(somewhere(6), somewhere(-3)))
		var best := INF
		var hits := 0
		for lap in 10:
			await ticks(1)
			var state := space()
			var start := Time.get_ticks_usec()
			for query in queries:
				hits += int(not state.intersect_ray(query).is_empty())
			best = minf(best, Time.get_ticks_usec() - start)
		return {ms = best / 1000, hits = hits / 10.0}

	func characters() -> Dictionary:
		add_level()
		var walkers: Array[CharacterBody3D] = []
		for i in 200:
			walkers.append(place(CharacterBody3D.new(), somewhere(4), {}, capsule()))
		var start := Time.get_ticks_usec()
		for tick in 300:
			await ticks(1)
			for i in 200:
				var heading := i + tick * 0.02
				walkers[i].velocity = Vector3(4 * cos(heading), walkers[i].velocity.y - GRAVITY * TICK, 4 * sin(heading))
				walkers[i].move_and_slide()
		var standing := walkers.filter(func(walker: CharacterBody3D) -> bool: return walker.is_on_floor())
		return {frame_ms = (Time.get_ticks_usec() - start) / 300e3, on_floor = standing.size()}


func _initialize() -> void:
	seed(1)
	var bench := Bench.new()
	await physics_frame
	root.add_child(bench)
	print("figures", JSON.stringify(await bench.call(OS.get_cmdline_user_args()[0])))
	quit()
