//! Writing a file, so that it is always either the old one or the whole new one.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fmt, fs, io};

use godot::classes::{Engine, Os, ProjectSettings, ResourceUid};
use godot::global::Error;
use godot::prelude::*;

/// A file was not written, and is as it was. Its text names the file, the cause and the fix.
#[derive(Debug)]
pub(crate) struct WriteError {
    path: String,
    cause: Cause,
}

#[derive(Debug)]
pub(crate) enum Cause {
    NoFileName,
    /// `res://` is inside an exported game's pack.
    Packed,
    /// With the extensions that would do.
    Extension(&'static str),
    /// The draft did not read back as it was written.
    Incomplete,
    System(io::Error),
}

pub(crate) fn write(path: &GString, bytes: &[u8]) -> Result<(), WriteError> {
    replace(path, |draft| fill(draft, bytes))
}

/// Lets `make` write a draft at the absolute path that it is given, and read it back. The draft then
/// takes the place of the file. Missing folders are made.
pub(crate) fn replace(
    path: &GString,
    make: impl FnOnce(&GString) -> Result<(), Cause>,
) -> Result<(), WriteError> {
    let replaced = on_disk(path).and_then(|file| {
        let draft = draft_for(&file);
        fs::create_dir_all(file.get_base_dir().to_string())?;
        fs::File::create(draft.to_string())?;
        make(&draft)
            .and_then(|()| Ok(commit(&draft.to_string(), &file.to_string())?))
            .inspect_err(|_| drop(fs::remove_file(draft.to_string())))
    });
    let path = path.to_string();
    replaced.map_err(|cause| WriteError { path, cause })
}

/// Writes a draft, and reads it back.
pub(crate) fn fill(draft: &GString, bytes: &[u8]) -> Result<(), Cause> {
    fs::write(draft.to_string(), bytes)?;
    match fs::read(draft.to_string())? == bytes {
        true => Ok(()),
        false => Err(Cause::Incomplete),
    }
}

/// The absolute path. As everywhere in Godot, a relative one starts at `res://`.
pub(crate) fn on_disk(path: &GString) -> Result<GString, Cause> {
    let settings = ProjectSettings::singleton();
    let mut path = ResourceUid::ensure_path(path);
    if path.get_file().is_empty() {
        return Err(Cause::NoFileName);
    } else if path.is_relative_path() {
        path = GString::from("res://").path_join(&path);
    }
    let project = settings.globalize_path("res://project.godot").to_string();
    let is_unpacked = Path::new(&project).is_absolute() && Path::new(&project).is_file();
    match path.begins_with("res://") && !is_unpacked {
        true => Err(Cause::Packed),
        false => Ok(settings.globalize_path(&path)),
    }
}

/// No other thread or process has this name. The editor leaves alone one that starts with a dot, and
/// the extension picks a resource's saver.
fn draft_for(file: &GString) -> GString {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let (process, count) = (
        Os::singleton().get_process_id(),
        COUNT.fetch_add(1, Ordering::Relaxed),
    );
    let name = format!(".saving-{process}-{count}.{}", file.get_extension());
    file.get_base_dir().path_join(name.trim_end_matches('.'))
}

/// Godot's own rename will not do: on Windows it deletes the old file first.
fn commit(draft: &str, file: &str) -> io::Result<()> {
    fs::File::options().write(true).open(draft)?.sync_all()?;
    fs::rename(draft, file)?;
    if cfg!(target_family = "wasm") {
        store_in_browser();
    }
    Ok(())
}

/// A page's files are in memory, and Godot hands them to the browser only after a write of its own.
fn store_in_browser() {
    // gdext has no type for this class.
    if let Some(mut bridge) = Engine::singleton().get_singleton("JavaScriptBridge") {
        bridge.call("force_fs_sync", &[]);
    }
}

impl WriteError {
    pub fn code(&self) -> Error {
        match self.cause {
            Cause::NoFileName | Cause::Packed => Error::ERR_FILE_BAD_PATH,
            Cause::Extension(_) => Error::ERR_FILE_UNRECOGNIZED,
            Cause::Incomplete | Cause::System(_) => Error::ERR_FILE_CANT_WRITE,
        }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const FREE_SPACE: &str = "Free some space on the disk";
        write!(out, "\"{}\" could not be saved: ", self.path)?;
        match &self.cause {
            Cause::NoFileName => {
                write!(out, "it names no file. Give a path such as user://run.res")
            }
            Cause::Packed => write!(
                out,
                "an exported game cannot write to res://. Use a path in user://"
            ),
            Cause::Extension(known) => write!(out, "its type is unknown. End the name in {known}"),
            Cause::Incomplete => write!(out, "it did not read back whole. {FREE_SPACE}"),
            Cause::System(why) => {
                use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
                let fix = match why.kind() {
                    StorageFull | QuotaExceeded | FileTooLarge => FREE_SPACE,
                    _ => "Choose a file in a folder that the game may write to",
                };
                write!(out, "{why}. {fix}")
            }
        }
    }
}

impl From<io::Error> for Cause {
    fn from(why: io::Error) -> Self {
        Self::System(why)
    }
}

impl From<WriteError> for Cause {
    fn from(failure: WriteError) -> Self {
        failure.cause
    }
}
