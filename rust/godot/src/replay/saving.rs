//! Writing a recording to its `save_path`. The file is either the old one or the whole new one.

use godot::classes::resource_loader::CacheMode;
use godot::classes::{
    DirAccess, FileAccess, ProjectSettings, ResourceLoader, ResourceSaver, ResourceUid,
};
use godot::global::Error;
use godot::prelude::*;

use super::resource::LightfootReplay;
use crate::support::error;

/// Reports a failure as an error of `recorder`.
pub(super) fn save(recorder: &Node, replay: &Gd<LightfootReplay>, path: &GString) {
    if let Err(code) = replace(replay, path) {
        let message = format!(
            "the recording could not be saved to \"{path}\" ({code:?}), and is only in `replay`. \
             Set `save_path` to a .tres or .res file in a folder that exists."
        );
        error(recorder, &message);
    }
}

fn replace(replay: &Gd<LightfootReplay>, path: &GString) -> Result<(), Error> {
    let path = ProjectSettings::singleton().localize_path(&ResourceUid::ensure_path(path));
    // The extension picks the saver, and the editor leaves alone a name that starts with a dot.
    let draft = path
        .get_base_dir()
        .path_join(&format!(".saving.{}", path.get_file()));
    let saved = write(replay, &draft, &path)
        .and_then(|()| verdict(DirAccess::rename_absolute(&draft, &path)));
    if saved.is_err() && FileAccess::file_exists(&draft) {
        DirAccess::remove_absolute(&draft);
    }
    saved
}

fn write(replay: &Gd<LightfootReplay>, draft: &GString, old: &GString) -> Result<(), Error> {
    let (mut saver, mut loader) = (ResourceSaver::singleton(), ResourceLoader::singleton());
    verdict(saver.save_ex(replay).path(draft).done())?;
    // Scenes refer to the file by its id.
    let id = loader.get_resource_uid(old);
    if id != ResourceUid::INVALID_ID.into() {
        verdict(saver.set_uid(draft, id))?;
    }
    // The saver does not notice a full disk.
    let copy = loader.load_ex(draft).cache_mode(CacheMode::IGNORE).done();
    let copy = copy.and_then(|copy| copy.try_cast::<LightfootReplay>().ok());
    if copy.is_some_and(|copy| copy.bind().content() == replay.bind().content()) {
        Ok(())
    } else {
        Err(Error::ERR_FILE_CANT_WRITE)
    }
}

fn verdict(code: Error) -> Result<(), Error> {
    if code == Error::OK { Ok(()) } else { Err(code) }
}
