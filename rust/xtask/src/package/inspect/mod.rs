//! Reads a library as its system's loader would, since most cannot be run where they are built.

mod signature;
#[cfg(test)]
mod tests;
mod wasm;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use goblin::elf::{self, Elf, dynamic::DF_1_NODELETE, program_header::PT_LOAD};
use goblin::mach::{self, MachO, MultiArch};
use goblin::pe::{self, PE};

use super::portable;
use crate::files;
use crate::platform::Platform;

/// `entry_symbol` in lightfoot.gdextension.
const ENTRY_SYMBOL: &str = "lightfoot_init";
/// Android devices with pages of this size load nothing that is aligned to less.
const LARGE_PAGE: u64 = 16 * 1024;
/// In bytes, with gzip. Every player waits for it before the game starts.
const LARGEST_WEB_LIBRARY: usize = 1_500_000;

/// The starts of the names of libraries that every machine of a platform has.
fn system_libraries(platform: Platform) -> &'static [&'static str] {
    match platform {
        Platform::LinuxX86_64 | Platform::LinuxArm64 => &[
            "ld-linux-",
            "libc.so.6",
            "libdl.so.2",
            "libm.so.6",
            "libpthread.so.0",
        ],
        Platform::WindowsX86_64 => &[
            "api-ms-win-",
            "bcryptprimitives.dll",
            "kernel32.dll",
            "ntdll.dll",
            "userenv.dll",
            "ws2_32.dll",
        ],
        Platform::Macos => &["/usr/lib/"],
        Platform::AndroidArm64 => &["libc.so", "libdl.so", "liblog.so", "libm.so"],
        Platform::Web | Platform::WebThreads => &[],
    }
}

/// Refuses a library that its platform would not load. Else returns a line that describes it.
pub fn check(platform: Platform, path: &Path) -> Result<String> {
    check_bytes(platform, &files::read_bytes(path)?)
        .with_context(|| format!("{} is no library for {platform}", path.display()))
}

pub fn check_bytes(platform: Platform, bytes: &[u8]) -> Result<String> {
    let mut needed = match platform {
        Platform::LinuxX86_64 => linux(bytes, elf::header::EM_X86_64),
        Platform::LinuxArm64 => linux(bytes, elf::header::EM_AARCH64),
        Platform::WindowsX86_64 => windows(bytes),
        Platform::Macos => macos(bytes),
        Platform::AndroidArm64 => android(bytes),
        Platform::Web => wasm::check(bytes, false),
        Platform::WebThreads => wasm::check(bytes, true),
    }?;
    needed.sort();
    needed.dedup();
    check_needs(platform, &needed)?;
    let size = megabytes(bytes.len());
    if let Platform::Web | Platform::WebThreads = platform {
        let compressed = wasm::compressed_size(bytes)?;
        ensure!(
            platform != Platform::Web || compressed < LARGEST_WEB_LIBRARY,
            "it has grown to {compressed} bytes with gzip"
        );
        return Ok(format!("{size}, or {} with gzip", megabytes(compressed)));
    }
    Ok(format!("{size}, needs {}", needed.join(", ")))
}

fn megabytes(bytes: usize) -> String {
    format!("{:.2} MB", bytes as f64 / 1e6)
}

fn check_needs(platform: Platform, needed: &[&str]) -> Result<()> {
    for name in needed {
        let is_named = |start: &&str| name.to_lowercase().starts_with(start);
        let is_system = system_libraries(platform).iter().any(is_named);
        ensure!(is_system, "it needs {name}, which is not the system's");
    }
    Ok(())
}

fn check_processor(is_right: bool) -> Result<()> {
    ensure!(is_right, "it is for another processor");
    Ok(())
}

fn check_exports<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<()> {
    let has_entry = names.any(|name| name == ENTRY_SYMBOL);
    ensure!(has_entry, "it does not export {ENTRY_SYMBOL}");
    Ok(())
}

// Each of the rest returns the names of the libraries that the file needs.

fn linux(bytes: &[u8], processor: u16) -> Result<Vec<&str>> {
    let file = elf(bytes, processor)?;
    let newest = newest_glibc(&file).context("it is not linked with glibc")?;
    ensure!(newest <= portable::GLIBC, "it needs glibc 2.{newest}");
    Ok(file.libraries)
}

fn android(bytes: &[u8]) -> Result<Vec<&str>> {
    let file = elf(bytes, elf::header::EM_AARCH64)?;
    ensure!(newest_glibc(&file).is_none(), "it is linked with glibc");
    let mut segments = (file.program_headers.iter()).filter(|it| it.p_type == PT_LOAD);
    ensure!(
        segments.all(|segment| segment.p_align >= LARGE_PAGE),
        "it is not aligned for 16 KB pages"
    );
    let flags = file.dynamic.as_ref().map_or(0, |it| it.info.flags_1);
    ensure!(
        flags & DF_1_NODELETE != 0,
        "it can be unloaded, which crashes a game as it quits: link it with `-z nodelete`"
    );
    Ok(file.libraries)
}

fn elf(bytes: &[u8], processor: u16) -> Result<Elf<'_>> {
    let file = Elf::parse(bytes)?;
    check_processor(file.header.e_machine == processor)?;
    let defined = file.dynsyms.iter().filter(|symbol| !symbol.is_import());
    check_exports(defined.filter_map(|symbol| file.dynstrtab.get_at(symbol.st_name)))?;
    Ok(file)
}

/// As a minor version of glibc 2.
fn newest_glibc(file: &Elf) -> Option<u32> {
    let minor = |name: &str| {
        name.strip_prefix("GLIBC_2.")?
            .split('.')
            .next()?
            .parse()
            .ok()
    };
    let names = file.dynstrtab.to_vec().ok()?;
    names.into_iter().filter_map(minor).max()
}

fn windows(bytes: &[u8]) -> Result<Vec<&str>> {
    let file = PE::parse(bytes)?;
    check_processor(file.header.coff_header.machine == pe::header::COFF_MACHINE_X86_64)?;
    check_exports(file.exports.iter().filter_map(|export| export.name))?;
    Ok(file.libraries)
}

fn macos(bytes: &[u8]) -> Result<Vec<&str>> {
    let mach::Mach::Fat(universal) = mach::Mach::parse(bytes)? else {
        bail!("it is for one processor only");
    };
    let intel = macos_part(bytes, &universal, mach::cputype::CPU_TYPE_X86_64)?;
    let apple = macos_part(bytes, &universal, mach::cputype::CPU_TYPE_ARM64)?;
    Ok([intel, apple].concat())
}

fn macos_part<'a>(bytes: &'a [u8], universal: &MultiArch, processor: u32) -> Result<Vec<&'a str>> {
    let part = universal.find_cputype(processor)?;
    let bytes = part.context("it lacks a processor")?.slice(bytes);
    let file = MachO::parse(bytes, 0)?;
    let exports = file.exports()?;
    check_exports((exports.iter()).filter_map(|export| export.name.strip_prefix('_')))?;
    signature::check(bytes, &file)?;
    // The first is the library itself.
    Ok(file.libs.into_iter().skip(1).collect())
}
