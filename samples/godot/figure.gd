## A figure that stands at the origin: each bone's name, parent, start, end and radius.
extends RefCounted

const BONES: Array[Array] = [
	["pelvis", -1, Vector3(0, 0.92, 0), Vector3(0, 1.16, 0), 0.12],
	["chest", 0, Vector3(0, 1.16, 0), Vector3(0, 1.52, 0), 0.15],
	["head", 1, Vector3(0, 1.52, 0), Vector3(0, 1.78, 0), 0.11],
	["left_arm", 1, Vector3(0.21, 1.48, 0), Vector3(0.23, 1.18, -0.03), 0.055],
	["left_forearm", 3, Vector3(0.23, 1.18, -0.03), Vector3(0.24, 0.88, 0.03), 0.05],
	["right_arm", 1, Vector3(-0.21, 1.48, 0), Vector3(-0.23, 1.18, -0.03), 0.055],
	["right_forearm", 5, Vector3(-0.23, 1.18, -0.03), Vector3(-0.24, 0.88, 0.03), 0.05],
	["left_thigh", 0, Vector3(0.1, 0.94, 0), Vector3(0.11, 0.48, 0.04), 0.08],
	["left_shin", 7, Vector3(0.11, 0.48, 0.04), Vector3(0.12, 0, 0), 0.065],
	["right_thigh", 0, Vector3(-0.1, 0.94, 0), Vector3(-0.11, 0.48, 0.04), 0.08],
	["right_shin", 9, Vector3(-0.11, 0.48, 0.04), Vector3(-0.12, 0, 0), 0.065],
]
