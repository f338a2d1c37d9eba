//! The file of a slot. A slot's name is the player's text, and never a path.

use std::fmt::Write;

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::Kind;

/// A longer name is cut and gets its hash, since a disk takes 255 bytes and Windows a short path.
const LONGEST_NAME: usize = 96;
const KEPT_OF_A_LONG_NAME: usize = 24;

/// No two slots share one, on a disk that ignores case too.
pub(super) fn path(folder: &GString, slot: &GString) -> GString {
    let (text, mut name) = (slot.to_string(), String::new());
    for (index, byte) in text.bytes().enumerate() {
        let is_plain = matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        match is_plain && (index > 0 || !is_device(&text)) {
            true => name.push(byte.into()),
            false => _ = write!(name, "%{byte:02x}"),
        }
    }
    if name.len() > LONGEST_NAME {
        name = format!("{}~{}", &name[..KEPT_OF_A_LONG_NAME], slot.sha256_text());
    }
    folder.path_join(&format!("{name}.save"))
}

/// Windows has no file of such a name, whatever its extension.
fn is_device(name: &str) -> bool {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    matches!(stem, "con" | "prn" | "aux" | "nul" | "com" | "lpt")
}

/// The error has the cause and the fix.
pub(super) fn read(path: &GString) -> Result<PackedByteArray, (Error, String)> {
    if !FileAccess::file_exists(path) {
        let why = format!("there is no file \"{path}\". Ask has_save() first");
        return Err((Error::ERR_FILE_NOT_FOUND, why));
    }
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let why = format!("\"{path}\" cannot be read. Check the file's permissions");
        return Err((Error::ERR_FILE_CANT_READ, why));
    };
    let (size, limit) = (file.get_length(), Kind::LightfootSaves.size_limit() as u64);
    if size > limit {
        let why =
            format!("\"{path}\" has {size} bytes, over the limit of {limit}. Use another copy");
        return Err((Error::ERR_INVALID_DATA, why));
    }
    Ok(file.get_buffer(size as i64))
}
