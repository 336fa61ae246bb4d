## The names that the manual's examples use.
extends "stage.gd"

@onready var my_ball := rigid(sphere(), Vector3.ZERO)
@onready var joint: PintleJoint3D = place(PintleJoint3D.new(), Vector3.UP, {child_actor = my_ball.get_path()})
@onready var hinge := join(HingeJoint3D.new(), null, rigid(box(), Vector3(5, 0, 0)), Vector3(5, 1, 0))
