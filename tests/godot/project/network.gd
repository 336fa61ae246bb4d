## One of two processes on loopback. With no argument it is the server, and prints its port for the client.
extends SceneTree


class Match:
	extends "stage.gd"

	const RESIMULATION := 2
	const PATIENCE := 1800

	var replicator := PintleReplicator.new()
	var joint := PintleJoint3D.new()
	var ball: RigidBody3D
	var verdict: Dictionary
	var ended := false

	func _ready() -> void:
		ground()
		ball = rigid(box(), Vector3(0, 0.5, 0), {name = "Player"})
		rigid(box(), Vector3(0, 0.5, 2), {name = "Near"})
		rigid(box(), Vector3(0, 0.5, 30), {name = "Far"})
		rigid(box(), Vector3(9, 2, 0), {name = "Lamp"})
		place(joint, Vector3(9, 3, 0), {child_actor = ^"../Lamp"})
		replicator.replication_enable_lod = true
		replicator.input_applied.connect(_push)
		add_child(replicator)

	func _push(peer: int, input: PackedByteArray) -> void:
		check(peer > 1)
		ball.apply_central_force(Vector3(input[0], 0, 0))

	func _wait_for(condition: Callable) -> void:
		for tick in PATIENCE:
			if condition.call():
				return
			await ticks(1)
		check(false, "timed out")

	func _poses() -> Dictionary:
		var poses := {}
		for body: RigidBody3D in find_children("*", "RigidBody3D", false, false):
			poses[body.name] = body.position
		return poses

	func _at_rest() -> bool:
		return _poses().keys().all(func(title: String) -> bool: return get_node(title).sleeping)

	func _agrees() -> bool:
		var poses := _poses()
		var is_close := func(title: String) -> bool: return poses[title].distance_to(verdict[title]) < 0.01
		return not verdict.is_empty() and verdict.keys().all(is_close)

	@rpc("reliable")
	func judge(poses: Dictionary) -> void:
		verdict = poses

	@rpc("any_peer", "reliable")
	func end() -> void:
		ended = true

	## Only the server pushes the crates and breaks the joint.
	func serve() -> void:
		await _wait_for(func() -> bool: return ball.position.x > 0.2)
		$Near.apply_central_impulse(Vector3(4, 0, 0))
		$Far.apply_central_impulse(Vector3(0, 0, 6))
		joint.break_joint()
		await ticks(2)
		await _wait_for(_at_rest)
		check($Far.position.z > 31 and $Lamp.position.y < 0.6)
		judge.rpc(_poses())
		await _wait_for(func() -> bool: return ended)

	func play() -> void:
		await multiplayer.connected_to_server
		replicator.set_focus(multiplayer.get_unique_id(), ball)
		await ticks(30)
		equal(replicator.get_body_mode(ball), RESIMULATION)
		check(replicator.get_body_mode($Far) != RESIMULATION)
		replicator.set_input([14])
		await _wait_for(joint.is_broken)
		replicator.set_input([0])
		await _wait_for(_agrees)
		end.rpc_id(1)
		await multiplayer.server_disconnected


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	if arguments.is_empty():
		peer.create_server(0)
		print("port ", peer.host.get_local_port())
	else:
		peer.create_client("127.0.0.1", arguments[0].to_int())
	get_multiplayer().multiplayer_peer = peer
	var game := Match.new()
	game.name = "Match"
	root.add_child(game)
	await game.ready
	await game.call("serve" if arguments.is_empty() else "play")
	print("replicated" if game.problems.is_empty() else game.problems)
	peer.close()
	quit()
