//! Writing a replay to a resource file.

use std::fs;
use std::path::Path;

use godot::classes::resource_loader::CacheMode;
use godot::classes::{ResourceLoader, ResourceSaver, ResourceUid};
use godot::global::Error;
use godot::prelude::*;

use super::resource::LightfootReplay;
use crate::support::files::{self, Cause, WriteError};

pub(crate) fn save(replay: &Gd<LightfootReplay>, path: &GString) -> Result<(), WriteError> {
    files::replace(path, |draft| fill(draft, replay, path))
}

/// A recorder saves whenever its scene closes, which a reload does too. So it destroys no file: a
/// take with no input replaces nothing, and a file that is replaced is kept beside the new one.
pub(super) fn save_take(replay: &Gd<LightfootReplay>, path: &GString) -> Result<(), WriteError> {
    let is_there = |file: &GString| Path::new(&file.to_string()).is_file();
    let Some(old) = files::on_disk(path).ok().filter(is_there) else {
        return save(replay, path);
    };
    let has_input = replay
        .bind()
        .content()
        .is_some_and(|it| it.track.has_input());
    if !has_input {
        return Ok(());
    }
    files::replace(path, |draft| {
        fill(draft, replay, path)?;
        keep_copy(&old, id_of(path).is_some())
    })
}

fn fill(draft: &GString, replay: &Gd<LightfootReplay>, old: &GString) -> Result<(), Cause> {
    let (mut saver, mut loader) = (ResourceSaver::singleton(), ResourceLoader::singleton());
    match saver.save_ex(replay).path(draft).done() {
        Error::ERR_FILE_UNRECOGNIZED => return Err(Cause::Extension(".tres or .res")),
        code => written(code)?,
    }
    // Scenes refer to the file by its id.
    if let Some(id) = id_of(old) {
        written(saver.set_uid(draft, id))?;
    }
    // The saver does not notice a full disk.
    let copy = loader.load_ex(draft).cache_mode(CacheMode::IGNORE).done();
    let copy = copy.and_then(|copy| copy.try_cast::<LightfootReplay>().ok());
    match copy.is_some_and(|copy| copy.bind().content() == replay.bind().content()) {
        true => Ok(()),
        false => Err(Cause::Incomplete),
    }
}

/// Copies `run.tres` to `run.1.tres`, or to the first such name that is free.
fn keep_copy(file: &GString, has_id: bool) -> Result<(), Cause> {
    let (stem, extension) = (file.get_basename(), file.get_extension());
    let mut names = (1..).map(|number| format!("{stem}.{number}.{extension}"));
    let free = GString::from(&names.find(|it| !Path::new(it).exists()).unwrap_or_default());
    let copied = files::replace(&free, |draft| {
        files::fill(draft, &fs::read(file.to_string())?)?;
        // The old id stays with the new file.
        let id = has_id.then(|| ResourceUid::singleton().create_id());
        written(id.map_or(Error::OK, |id| {
            ResourceSaver::singleton().set_uid(draft, id)
        }))
    });
    Ok(copied?)
}

fn id_of(file: &GString) -> Option<i64> {
    let id = ResourceLoader::singleton().get_resource_uid(file);
    (id != i64::from(ResourceUid::INVALID_ID)).then_some(id)
}

fn written(code: Error) -> Result<(), Cause> {
    code.into_result().map_err(|_| Cause::Incomplete)
}
