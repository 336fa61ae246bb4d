## A button for each scene.
extends HBoxContainer


func _ready() -> void:
	for file in ResourceLoader.list_directory("res://scenes"):
		if file.get_extension() == "tscn":
			var button := Button.new()
			button.text = file.get_basename().capitalize()
			button.focus_mode = FOCUS_NONE
			button.pressed.connect(get_tree().change_scene_to_file.bind("res://scenes/" + file))
			add_child(button)
