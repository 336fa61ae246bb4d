## The names that the manual's examples use.
extends "stage.gd"

var throttle := 1
var steering := 2
## Added on first use, because a replicated world cannot be rewound.
var replicator: PintleReplicator:
	get:
		if not replicator:
			replicator = PintleReplicator.new()
			add_child(replicator)
		return replicator

@onready var my_ball := rigid(sphere(), Vector3.ZERO)
@onready var joint: PintleJoint3D = place(PintleJoint3D.new(), Vector3.UP, {child_actor = my_ball.get_path()})
@onready var hinge := join(HingeJoint3D.new(), null, rigid(box(), Vector3(5, 0, 0)), Vector3(5, 1, 0))


func push_ball_of(peer: int, input: PackedByteArray) -> void:
	equal([peer, input], [1, PackedByteArray([throttle, steering])])
