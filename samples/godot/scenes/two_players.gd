## Run it twice: host in one window and join in the other. The arrow keys roll your ball.
extends "../parts.gd"

const ADDRESS := "127.0.0.1"
const PORT := 7777

var balls: Array[RigidBody3D]

@onready var replicator: PintleReplicator = $Replicator


func _ready() -> void:
	balls.append(add_capsule(Vector3(-4, 0.5, 1), 0.5, 1, 10, Color.ORANGE))
	balls.append(add_capsule(Vector3(4, 0.5, 1), 0.5, 1, 10, Color.DODGER_BLUE))
	for row in 4:
		for column in 4 - row:
			add_box(Vector3(column * 0.8 + row * 0.4 - 1.2, 0.35 + row * 0.7, 0), Vector3.ONE * 0.7, 2, Color.BURLYWOOD)
	# Both machines know a body by its path, so each needs a name of its own.
	for body in find_children("*", "RigidBody3D", false, false):
		body.name = str("Body", body.get_index())


func _exit_tree() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _start(hosting: bool) -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if (peer.create_server(PORT, 1) if hosting else peer.create_client(ADDRESS, PORT)) == OK:
		multiplayer.multiplayer_peer = peer
		replicator.set_focus(peer.get_unique_id(), balls[0 if hosting else 1])
		$Buttons.hide()


func _physics_process(_delta: float) -> void:
	replicator.set_input([Input.get_axis("ui_left", "ui_right") + 1, Input.get_axis("ui_up", "ui_down") + 1])


func _on_input_applied(peer: int, input: PackedByteArray) -> void:
	if input.size() == 2:
		balls[0 if peer == 1 else 1].apply_central_force(Vector3(input[0] - 1, 0, input[1] - 1).limit_length() * 100)
