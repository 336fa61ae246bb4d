## A test's scene, and short ways to fill and check it. Its rigid bodies have no damping.
extends Node3D

const GRAVITY := 9.8
const TICK := 1.0 / 60

var problems: PackedStringArray
var expected_errors: PackedStringArray


## The driver takes any error for a failure, unless such a line announces it.
func expect_error(text: String) -> void:
	expected_errors.append(text)
	print("expecting ", text)


func check(condition: bool, what := "not true") -> void:
	if not condition:
		problems.append("line %d: %s" % [_test_line(), what])


func equal(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "%s is not %s" % [actual, expected])


## For numbers and vectors.
func near(actual: Variant, expected: Variant, tolerance: float) -> void:
	var error: float = (actual - expected).length() if actual is Vector3 else absf(actual - expected)
	check(error <= tolerance, "%s is not within %s of %s" % [actual, tolerance, expected])


func _test_line() -> int:
	for frame: Dictionary in get_stack():
		if not frame.source.ends_with("stage.gd"):
			return frame.line
	return 0


func ticks(count: int) -> void:
	for i in count:
		await get_tree().physics_frame


func space() -> PhysicsDirectSpaceState3D:
	return get_world_3d().direct_space_state


func ray(from: Vector3, to: Vector3) -> Dictionary:
	return space().intersect_ray(PhysicsRayQueryParameters3D.create(from, to))


func box(size := Vector3.ONE) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func sphere(radius := 0.5) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


func capsule(radius := 0.5, height := 2.0) -> CapsuleShape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


func attach(object: CollisionObject3D, shape: Shape3D, offset := Vector3.ZERO) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position = offset
	object.add_child(holder)
	return holder


func place(node: Node3D, at: Vector3, properties := {}, shape: Shape3D = null) -> Node3D:
	node.position = at
	for property: String in properties:
		check(property in node, "there is no " + property)
		node.set(property, properties[property])
	if shape:
		attach(node, shape)
	add_child(node)
	return node


func rigid(shape: Shape3D, at: Vector3, properties := {}) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return place(body, at, properties, shape)


func floating(shape: Shape3D, at: Vector3, properties := {}) -> RigidBody3D:
	return rigid(shape, at, properties.merged({gravity_scale = 0, can_sleep = false}))


func fixed(shape: Shape3D, at: Vector3, properties := {}) -> StaticBody3D:
	return place(StaticBody3D.new(), at, properties, shape)


func area(shape: Shape3D, at: Vector3, properties := {}) -> Area3D:
	return place(Area3D.new(), at, properties, shape)


## Its top is at y = 0.
func ground(properties := {}) -> StaticBody3D:
	return fixed(box(Vector3(100, 1, 100)), Vector3(0, -0.5, 0), properties)


## A null `a` is the world.
func join(joint: Joint3D, a: PhysicsBody3D, b: PhysicsBody3D, at: Vector3, properties := {}) -> Joint3D:
	joint.node_a = a.get_path() if a else NodePath()
	joint.node_b = b.get_path()
	return place(joint, at, properties)


func material(friction: float, bounce := 0.0, rough := false, absorbent := false) -> Dictionary:
	var surface := PhysicsMaterial.new()
	surface.friction = friction
	surface.bounce = bounce
	surface.rough = rough
	surface.absorbent = absorbent
	return {physics_material_override = surface}


## The first argument of each emission from now on.
func record(emitter: Signal) -> Array:
	var heard := []
	emitter.connect(func(...arguments: Array) -> void: heard.append(arguments[0] if arguments else null))
	return heard


## Thirty links of 1 kg and 0.25 m from the origin, and then 100 kg. Gives the worst gap at a pin, in 5 s.
func measure_chain(direction: Vector3) -> float:
	var links: Array[RigidBody3D] = []
	for i in 31:
		var link := rigid(sphere(0.1), direction * (i + 0.5) * 0.25, {mass = 1 if i < 30 else 100})
		join(PinJoint3D.new(), links[-1] if i else null, link, direction * i * 0.25)
		links.append(link)
	var worst := 0.0
	for tick in 300:
		await ticks(1)
		var end := Vector3.ZERO
		for link in links:
			worst = maxf(worst, end.distance_to(link.transform * (direction * -0.125)))
			end = link.transform * (direction * 0.125)
	for link in links:
		link.queue_free()
	return worst
