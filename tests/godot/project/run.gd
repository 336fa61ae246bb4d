## Runs every test_ method of the scripts in stock/, and with Pintle those in pintle/ too.
extends SceneTree

const Stage := preload("stage.gd")


class ErrorLog:
	extends Logger
	var errors: PackedStringArray

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notify: bool,
		type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		if type != ERROR_TYPE_WARNING:
			errors.append("%s %s (%s:%d)" % [code, rationale, file, line])


func _initialize() -> void:
	var error_log := ErrorLog.new()
	OS.add_logger(error_log)
	var is_pintle: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Pintle"
	var space_class := root.world_3d.direct_space_state.get_class()
	var failures := int(not space_class.begins_with("Pintle" if is_pintle else "Jolt"))
	var count := 0
	for folder: String in ["stock", "pintle"] if is_pintle else ["stock"]:
		for file in DirAccess.get_files_at(folder):
			var suite: GDScript = load(folder.path_join(file))
			for method in suite.get_script_method_list():
				var title: String = "%s/%s %s" % [folder, file, method.name]
				if method.name.begins_with("test_") and title.matchn("*%s*" % "".join(OS.get_cmdline_user_args())):
					var problems := await _run(suite, method.name, error_log)
					for problem in problems:
						print("FAILED %s: %s" % [title, problem])
					failures += problems.size()
					count += 1
	print("%d failures" % failures if failures else "%d tests passed with %s" % [count, space_class])
	OS.remove_logger(error_log)
	quit(int(failures > 0))


func _run(suite: GDScript, method: String, error_log: ErrorLog) -> PackedStringArray:
	var stage: Stage = suite.new()
	await physics_frame
	root.add_child(stage)
	error_log.errors.clear()
	await stage.call(method)
	var problems := stage.problems
	var expected := stage.expected_errors
	await process_frame
	stage.free()
	if error_log.errors.size() != expected.size():
		problems.append("logged %s, not %s" % [error_log.errors, expected])
	for i in mini(expected.size(), error_log.errors.size()):
		if not error_log.errors[i].contains(expected[i]):
			problems.append("logged '%s', not '%s'" % [error_log.errors[i], expected[i]])
	return problems
