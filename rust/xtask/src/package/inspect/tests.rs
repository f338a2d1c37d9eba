//! Each rule, on tiny libraries that keep it and that break it.

use super::*;
use crate::package::android::KEYWORDS;
use crate::package::macos::universal;
use crate::process;
use crate::setup::zig::Zig;

const ANDROID: &str = "aarch64-linux-android";
const AS_SHIPPED: &[&str] = &["-z", KEYWORDS[0], "-z", KEYWORDS[1]];

/// A library for a target of Zig's, which exports one function.
fn library(target: &str, function: &str, options: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let export = match target.contains("windows") {
        true => "int _DllMainCRTStartup(void) { return 1; } __declspec(dllexport)",
        false => "",
    };
    let source = format!("{export} int {function}(void) {{ return 1; }}");
    files::write(&folder.path().join("source.c"), source).unwrap();
    let mut zig = Zig::install().unwrap().command("build-lib");
    zig.current_dir(folder.path())
        .args(["source.c", "-dynamic", "-OReleaseSmall", "-femit-bin=built"])
        .args(["-fno-compiler-rt", "-fno-ubsan-rt", "-target", target]);
    process::output(zig.args(options)).unwrap();
    files::read_bytes(&folder.path().join("built")).unwrap()
}

fn assert_refused(platform: Platform, bytes: &[u8], cause: &str) {
    let error = check_bytes(platform, bytes).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn android_needs_large_pages() {
    let good = library(ANDROID, ENTRY_SYMBOL, AS_SHIPPED);
    check_bytes(Platform::AndroidArm64, &good).unwrap();
    let small = library(ANDROID, ENTRY_SYMBOL, &["-z", "max-page-size=4096"]);
    assert_refused(Platform::AndroidArm64, &small, "16 KB");
}

#[test]
fn android_needs_a_library_that_stays_loaded() {
    let unloadable = library(ANDROID, ENTRY_SYMBOL, &["-z", "max-page-size=16384"]);
    assert_refused(Platform::AndroidArm64, &unloadable, "nodelete");
}

#[test]
fn a_library_for_another_processor_or_system_is_refused() {
    let android = library(ANDROID, ENTRY_SYMBOL, AS_SHIPPED);
    assert_refused(Platform::LinuxX86_64, &android, "another processor");
    assert_refused(Platform::LinuxArm64, &android, "glibc");
    let arm = library("aarch64-windows", ENTRY_SYMBOL, &[]);
    assert_refused(Platform::WindowsX86_64, &arm, "another processor");
}

#[test]
fn the_entry_symbol_is_needed() {
    for (platform, target, options) in [
        (Platform::AndroidArm64, ANDROID, AS_SHIPPED),
        (Platform::WindowsX86_64, "x86_64-windows", &[]),
    ] {
        check_bytes(platform, &library(target, ENTRY_SYMBOL, options)).unwrap();
        assert_refused(platform, &library(target, "other", options), ENTRY_SYMBOL);
    }
}

#[test]
fn the_entry_symbol_is_the_manifests() {
    let addon = files::sample_project().join(files::ADDON);
    let manifest = files::read(&addon.join(files::MANIFEST)).unwrap();
    assert!(manifest.contains(&format!("entry_symbol = \"{ENTRY_SYMBOL}\"")));
}

#[test]
fn only_the_systems_libraries_may_be_needed() {
    check_needs(Platform::WindowsX86_64, &["KERNEL32.dll"]).unwrap();
    for (platform, name) in [
        (Platform::WindowsX86_64, "VCRUNTIME140.dll"),
        (Platform::WindowsX86_64, "libgcc_s_seh-1.dll"),
        (Platform::LinuxArm64, "libgcc_s.so.1"),
        (Platform::Macos, "/opt/homebrew/lib/libiconv.2.dylib"),
        (Platform::AndroidArm64, "libc++_shared.so"),
    ] {
        let error = check_needs(platform, &[name]).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn macos_needs_both_processors_each_with_a_signature_that_holds() {
    // Zig signs for Apple silicon only.
    let [intel, mut apple] =
        ["x86_64-macos", "aarch64-macos"].map(|it| library(it, ENTRY_SYMBOL, &[]));
    assert_refused(Platform::Macos, &apple, "one processor");
    let both = universal([intel, apple.clone()]).unwrap();
    assert_refused(Platform::Macos, &both, "not signed");

    let is_valid = |bytes: &[u8]| signature::check(bytes, &MachO::parse(bytes, 0).unwrap()).is_ok();
    assert!(is_valid(&apple));
    let padding = apple.len() / 2;
    apple[padding] ^= 1;
    assert!(!is_valid(&apple));
}

#[test]
fn other_files_are_refused() {
    for platform in clap::ValueEnum::value_variants() {
        for bytes in [
            &b""[..],
            b"a text, of more bytes than any header's first field has",
        ] {
            assert!(check_bytes(*platform, bytes).is_err());
        }
    }
}
