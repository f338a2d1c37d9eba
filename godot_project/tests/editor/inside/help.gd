@tool
extends "res://tests/editor/inside/driver.gd"
## Opens each class's help page, as F1 does.

const PHRASES := {
	"ArcJumpMover": "The time from take-off to landing",
	"DoubleJumpCharacter": "The press came before the window",
	"GuardVision": "meter has filled",
	"Lightfoot": "Makes a noise",
	"LightfootAbility": "Override it to change how the mover moves",
	"LightfootAcoustics": "the louder of two ways",
	"LightfootAirControl": "How hard a full stick pushes",
	"LightfootAnimator": "feet do not slide",
	"LightfootClimb": "up and down a ladder",
	"LightfootCone": "How many slices",
	"LightfootCover": "is not fooled",
	"LightfootDash": "How far a dash goes",
	"LightfootEvidence": "Only the first guard",
	"LightfootLedgeGrab": "How far above the head",
	"LightfootModel": "The model's front is +Z",
	"LightfootMotion": "Multiplies gravity",
	"LightfootRecorder": "Starts a new recording",
	"LightfootReplay": "A recorded run",
	"LightfootSwim": "How far under the surface",
	"LightfootTarget": "How far footsteps carry",
	"LightfootWallJump": "The speed away from the wall",
	"LightfootZone": "Makes it a spring",
	"VariableJumpBody": "The input action that walks back",
}


func drive() -> void:
	for type: String in PHRASES:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
		await until(func(): return PHRASES[type] in _page(type), type + " has help")
		check("currently no description" not in _page(type), type + " has a member with no help")
		# Godot lays the page out on a thread, and can crash if it is left half way.
		await until(_label(type).is_finished, type + "'s page is laid out")


func _page(type: String) -> String:
	return _label(type).get_parsed_text()


func _label(type: String) -> RichTextLabel:
	var page := part("EditorHelp", type, EditorInterface.get_script_editor())
	return part("RichTextLabel", "*", page)
