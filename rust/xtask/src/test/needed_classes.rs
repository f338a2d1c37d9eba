//! The engine classes that the library makes must be among those that it asks a template for.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::files;

const LIST: &str = "exported.rs";

pub fn check() -> Result<String> {
    let folder = files::root().join("rust/godot/src");
    let list = files::read(&folder.join(LIST))?;
    let mut unlisted = BTreeSet::new();
    for name in files::list(&folder)? {
        if !name.starts_with("editor/") {
            let source = files::read(&folder.join(name))?;
            let is_unlisted = |class: &&str| !list.contains(&format!("\"{class}\""));
            unlisted.extend(made_in(&source).filter(is_unlisted).map(str::to_owned));
        }
    }
    ensure!(
        unlisted.is_empty(),
        "add {unlisted:?} to the list in {LIST}"
    );
    Ok(String::new())
}

fn made_in(source: &str) -> impl Iterator<Item = &str> {
    let paths = source.split(|it: char| !it.is_alphanumeric() && it != ':' && it != '_');
    paths
        .filter_map(|path| (path.strip_suffix("::new_gd")).or(path.strip_suffix("::new_alloc")))
        .filter(|class| *class != "Self" && !class.starts_with("Lightfoot"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_engines_classes_count() {
        let source = "let a = (Label3D::new_alloc(), Self::new_gd()); .then(Shader::new_gd)";
        assert_eq!(made_in(source).collect::<Vec<_>>(), ["Label3D", "Shader"]);
    }
}
