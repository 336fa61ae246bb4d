## Half a tonne on a chain of 1 kg links, with stock nodes only. Space rewinds.
extends "../parts.gd"

const TOP := Vector3(0, 9, 0)
const LINK := 0.25

var start := PintleSnapshot.new()


func _ready() -> void:
	var along := Vector3(-0.95, -0.3, 0).normalized()
	var last := add_box(TOP + Vector3(0, 0.2, -2), Vector3(0.4, 0.4, 5), 0, Color.GOLDENROD)
	add_box(Vector3(0, 4.5, -4.3), Vector3(0.4, 9, 0.4), 0, Color.GOLDENROD)
	for i in 28:
		var link := add_capsule(TOP + along * LINK * (i + 0.5), 0.06, LINK, 1, Color.DIM_GRAY)
		link.quaternion = Quaternion(Vector3.UP, along)
		add_stock_joint(PinJoint3D.new(), last, link, Transform3D(Basis(), TOP + along * LINK * i))
		last = link
	var end := TOP + along * LINK * 28
	var ball := add_capsule(end + along * 0.7, 0.7, 1.4, 500, Color.DARK_SLATE_GRAY)
	add_stock_joint(PinJoint3D.new(), last, ball, Transform3D(Basis(), end))
	for row in 10:
		for column in 6 - row % 2:
			var at := Vector3(2, 0.2 + row * 0.4, column * 0.8 - 2 + row % 2 * 0.4)
			add_box(at, Vector3(0.4, 0.4, 0.78), 10, Color.INDIAN_RED.darkened(randf() * 0.3))
	start.save(get_world_3d().space)


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("ui_select"):
		start.restore()
