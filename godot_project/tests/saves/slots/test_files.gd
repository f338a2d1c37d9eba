extends "slot_case.gd"
## A slot's file: its name, and what happens when it cannot be written or read.

const ONE_PHYSICS_ENGINE := true


func test_any_text_is_a_slot_of_its_own_inside_the_folder():
	var long := "é".repeat(300)
	var slots := [
		"../x", "..", "/x", "a/b", "a\\b", "user://x", "Ab", "ab", "%41b", "nul", " ", long
	]
	slots.append(long + "2")
	for index in slots.size():
		check(not saves.has_save(slots[index]), slots[index])
		level.favourite.flips = index
		check_eq(saves.save(slots[index]), OK)
	for index in slots.size():
		check_eq(saves.load_slot(slots[index]), OK)
		check_eq(level.favourite.flips, index)
	var files := Array(DirAccess.get_files_at(saves.folder))
	check_eq(files.size(), slots.size())
	check(files.all(func(it): return it == it.to_lower() and it != "nul.save"), str(files))
	expect_error("slot is empty")
	check_eq(saves.save(""), ERR_INVALID_PARAMETER)


func test_a_save_that_fails_leaves_the_old_one_whole():
	var signals := watch(saves)
	saves.save()
	var old := FileAccess.get_file_as_bytes(saves.folder.path_join("quick.save"))
	level.get_node("Wall").add_to_group("lightfoot_saved")
	expect_error("no save was made")
	check_eq(saves.save(), ERR_INVALID_DATA)
	check_eq(FileAccess.get_file_as_bytes(saves.folder.path_join("quick.save")), old)
	level.get_node("Wall").remove_from_group("lightfoot_saved")
	saves.folder += "/quick.save"
	expect_error("could not be saved")
	check_eq(saves.save(), ERR_FILE_CANT_WRITE)
	check_eq(FileAccess.get_file_as_bytes(saves.folder), old)
	check_eq(signals.names(), ["saved"])


func test_a_missing_or_damaged_file_gives_one_error():
	check_refused("there is no file", ERR_FILE_NOT_FOUND)
	var bytes := saves.capture()
	level.favourite.free()
	var flipped := bytes.duplicate()
	flipped[20] ^= 1
	var huge := bytes.duplicate()
	huge.resize(17 << 20)
	for case in [
		[flipped, "checksum", ERR_FILE_CORRUPT],
		[bytes.slice(0, 30), "truncated", ERR_FILE_CORRUPT],
		["[gd_scene]".to_utf8_buffer(), "not Lightfoot data", ERR_FILE_UNRECOGNIZED],
		[huge, "over the limit", ERR_INVALID_DATA],
	]:
		Lightfoot.save_file(saves.folder.path_join("quick.save"), case[0])
		check_refused(case[1], case[2])


func test_a_file_from_capture_level_loads():
	level.favourite.flips = 4
	Lightfoot.save_file(saves.folder.path_join("quick.save"), Lightfoot.capture_level(level))
	open_level()
	check_eq([saves.load_slot(), level.favourite.flips], [OK, 4])


func test_a_save_from_before_the_level_was_edited_loads_or_names_what_is_gone():
	var text := FileAccess.get_file_as_string(VAULT.resource_path)
	while ' uid="' in text:
		text = text.replace(' uid="%s"' % text.get_slice(' uid="', 1).get_slice('"', 0), "")
	_open_text(text)
	level.favourite.flips = 4
	level.get_node("Wall").free()
	saves.save()
	_open_text(text.replace('name="Wall"', 'name="Gate"'))
	check_eq([saves.load_slot(), level.favourite.flips, level.has_node("Gate")], [OK, 4, true])
	_open_text(text.replace('name="Third"', 'name="Fourth"'))
	check_refused('nothing at "Coins/Third"', ERR_DOES_NOT_EXIST)
	open_level()
	check_refused('it is of another level. Open "user://edited.tscn"', ERR_INVALID_DATA)


func test_a_load_from_a_level_that_is_not_ready_is_refused():
	saves.save()
	var early := VAULT.instantiate()
	early.get_node("Saves").ready.connect(early.get_node("Saves").load_slot)
	expect_error("needs a level that is ready")
	add_child(early)
	check(early.has_node("Wall"))


func _open_text(text: String) -> void:
	Lightfoot.save_file("user://edited.tscn", text.to_utf8_buffer())
	level.free()
	open_level(ResourceLoader.load("user://edited.tscn", "", ResourceLoader.CACHE_MODE_IGNORE))
