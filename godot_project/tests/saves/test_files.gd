extends "res://tests/case.gd"
## A file is always either the old one or the whole new one.

const ONE_PHYSICS_ENGINE := true
const FOLDER := "user://slots/one é"
const FILE := FOLDER + "/quick.save"
const PACKED := [
	"res://tests/saves/save_to_res.gd",
	"res://.godot/extension_list.cfg",
	"res://addons/lightfoot/lightfoot.gdextension",
]
const OLD: PackedByteArray = [1, 2, 3]


func before_each():
	check_eq(Lightfoot.save_file(FILE, OLD), OK)


func test_a_file_is_replaced_and_no_draft_stays():
	check_eq(Lightfoot.save_file(ProjectSettings.globalize_path(FILE), [4]), OK)
	_check_holds([4])


func test_a_capture_that_failed_does_not_empty_the_file():
	expect_error("capture_level(root)")
	expect_error("they are empty")
	check_eq(Lightfoot.save_file(FILE, Lightfoot.capture_level(null)), ERR_INVALID_PARAMETER)
	_check_holds(OLD)


func test_a_path_that_cannot_be_a_file_gives_one_error_with_the_fix():
	expect_error("it names no file", 2)
	for path in ["", FOLDER + "/"]:
		check_eq(Lightfoot.save_file(path, [4]), ERR_FILE_BAD_PATH)
	expect_error("Choose a file in a folder that the game may write to", 2)
	for path in [FOLDER, FILE + "/inner.save"]:
		check_eq(Lightfoot.save_file(path, [4]), ERR_FILE_CANT_WRITE)
	_check_holds(OLD)


func test_a_game_in_a_pack_is_told_to_save_in_user():
	FileAccess.open("user://blank.godot", FileAccess.WRITE).store_line("config_version=5")
	var pack := PCKPacker.new()
	pack.pck_start("user://game.pck")
	pack.add_file("res://project.godot", "user://blank.godot")
	for file in PACKED:
		pack.add_file(file, file)
	pack.flush()
	var path := ProjectSettings.globalize_path("user://game.pck")
	var game := start_godot(["--main-pack", path, "--script", PACKED[0]])
	expect_error("cannot write to res://. Use a path in user://", 2)
	check_eq(await game.finish(), ERR_FILE_BAD_PATH)
	check(not FileAccess.file_exists("res://stray.save"), "nothing lands beside the game")


func test_threads_that_save_at_once_leave_one_whole_file():
	var save := func(index: int):
		var bytes := PackedByteArray()
		bytes.resize(50_000)
		bytes.fill(index)
		Lightfoot.save_file(FILE, bytes)
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(save, 8))
	var bytes := FileAccess.get_file_as_bytes(FILE)
	check_eq(bytes.count(bytes[0]), 50_000)
	_check_holds(bytes)


func _check_holds(bytes: PackedByteArray) -> void:
	check_eq(FileAccess.get_file_as_bytes(FILE), bytes)
	var folder := DirAccess.open(FOLDER)
	folder.include_hidden = true
	check_eq(Array(folder.get_files()), ["quick.save"])
