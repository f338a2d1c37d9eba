//! Exporting a project as a web page.

use std::path::Path;

use anyhow::Result;

use super::Preset;
use crate::files;
use crate::godot::Godot;
use crate::library::{self, Profile};
use crate::package::portable;
use crate::platform::Platform;
use crate::project::Stage;

const PAGE: &str = "index.html";

/// `cargo xtask export --web`.
pub fn run() -> Result<()> {
    let folder = files::target().join("export");
    sample(&folder)?;
    println!("Exported {}", folder.join(PAGE).display());
    Ok(())
}

/// Exports the sample into an emptied folder, as `index.html` and what that loads.
pub fn sample(folder: &Path) -> Result<()> {
    let stage = sample_stage(&library::build(Profile::Debug)?)?;
    export(&Godot::find()?, &stage.project(), Profile::Release, folder)
}

/// The sample as it is shipped. The editor that exports it needs this machine's library too.
pub fn sample_stage(editors_library: &Path) -> Result<Stage> {
    let stage = super::game_stage(editors_library, &[])?;
    let built = portable::build(Platform::Web)?;
    library::install_for(Platform::Web, &built, &stage.project())?;
    Ok(stage)
}

/// Exports a throwaway project with Godot's default preset, and Extensions Support switched on.
pub fn export(godot: &Godot, project: &Path, template: Profile, to: &Path) -> Result<()> {
    let preset = Preset {
        platform: "Web",
        template,
        template_file: godot.web_template(template)?,
        options: "variant/extensions_support=true\n".to_owned(),
        file_name: PAGE,
    };
    preset.export(godot, project, to)
}
