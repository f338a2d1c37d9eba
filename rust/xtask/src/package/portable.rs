//! Optimised, stripped libraries that run on other people's machines, built on any one of them.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{android, macos, web};
use crate::platform::Platform;
use crate::setup::rustup;
use crate::setup::zig::Zig;
use crate::{files, process};

/// The oldest C library that Godot's own Linux builds run on, as a minor version of glibc 2.
pub const GLIBC: u32 = 28;
/// Slower to link than the release profile, for a smaller file.
const SMALL: [&str; 3] = ["-Cstrip=symbols", "-Clto=fat", "-Ccodegen-units=1"];

pub fn build(platform: Platform) -> Result<PathBuf> {
    let built = platform.targets().iter().map(|target| {
        build_target(platform, target).with_context(|| format!("cannot build for {target}"))
    });
    match &built.collect::<Result<Vec<_>>>()?[..] {
        [whole] => Ok(whole.clone()),
        parts => macos::join(parts),
    }
}

fn build_target(platform: Platform, target: &str) -> Result<PathBuf> {
    let mut command = match platform {
        Platform::Web | Platform::WebThreads => return web::build(platform),
        Platform::LinuxX86_64 | Platform::LinuxArm64 => {
            rustc(Zig::install()?.cargo(), &format!("{target}.2.{GLIBC}"))
        }
        Platform::WindowsX86_64 if cfg!(windows) => {
            let mut command = rustc(process::cargo(), target);
            // Otherwise players need the Visual C++ redistributable.
            command.env(
                "CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS",
                "-Ctarget-feature=+crt-static",
            );
            command
        }
        Platform::WindowsX86_64 => rustc(Zig::install()?.cargo(), target),
        Platform::Macos => macos::linked(rustc(process::cargo(), target))?,
        Platform::AndroidArm64 => android::linked(rustc(process::cargo(), target))?,
    };
    rustup::add_target(target)?;
    process::run(&mut command)?;
    let folder = files::target().join(target).join("release");
    Ok(folder.join(platform.file_name()))
}

/// A build of the library, whose further arguments go to the compiler.
fn rustc(mut cargo: Command, target: &str) -> Command {
    cargo
        .args(["rustc", "--release", "--package", "lightfoot"])
        .args(["--target", target, "--target-dir"])
        .arg(files::target())
        .arg("--")
        .args(SMALL);
    cargo
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::inspect;

    /// It asks of the system what Lightfoot does.
    const SOURCE: &str = r#"
        use std::{fs, io, process, sync::mpsc, thread};

        fn use_the_system() -> io::Result<()> {
            fs::create_dir_all("folder")?;
            fs::write("draft", fs::read("file")?)?;
            fs::File::open("draft")?.sync_all()?;
            fs::rename("draft", "file").or_else(|_| fs::remove_file("draft"))?;
            let mut child = process::Command::new("godot").stdout(process::Stdio::piped()).spawn()?;
            let (sender, results) = mpsc::channel();
            thread::spawn(move || sender.send(child.kill().and(child.wait())));
            results.recv().unwrap().map(drop)
        }

        #[unsafe(no_mangle)]
        pub extern "C" fn lightfoot_init() -> bool {
            use_the_system().is_ok()
        }"#;

    /// A library of one function, linked as Lightfoot's is.
    fn tiny_library(target: &str, linked: fn(Command) -> Result<Command>) -> Vec<u8> {
        rustup::add_target(target).unwrap();
        let folder = tempfile::tempdir().unwrap();
        files::write(&folder.path().join("tiny.rs"), SOURCE).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.current_dir(folder.path()).args(["tiny.rs", "-otiny"]);
        rustc.args(["--edition=2024", "--crate-type=cdylib", "--target", target]);
        let mut rustc = linked(rustc).unwrap();
        let variables = rustc.get_envs().count();
        assert_eq!(variables, 0, "they would reach the build's own programs");
        process::output(&mut rustc).unwrap();
        files::read_bytes(&folder.path().join("tiny")).unwrap()
    }

    #[test]
    #[ignore = "it adds targets with rustup, so only `--release` runs it"]
    fn what_is_linked_for_android_passes_inspection() {
        let library = tiny_library(Platform::AndroidArm64.targets()[0], android::linked);
        inspect::check_bytes(Platform::AndroidArm64, &library).unwrap();
    }

    #[test]
    #[ignore = "it adds targets with rustup, so only `--release` runs it"]
    fn what_is_linked_for_macos_passes_inspection() {
        let targets = Platform::Macos.targets().iter();
        let parts = targets.map(|target| tiny_library(target, macos::linked));
        inspect::check_bytes(Platform::Macos, &macos::universal(parts).unwrap()).unwrap();
    }
}
