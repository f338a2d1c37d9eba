//! Linking for Android: with the NDK where there is one, else with the two parts of it that a
//! library in pure Rust needs. Those are the names in the system's libraries, and LLVM's unwinder.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::platform::Platform;
use crate::process::with_path;
use crate::setup::cache::Cache;
use crate::setup::zig::Zig;
use crate::{files, process};

/// The linker's `-z` options. Godot unloads the library before its own thread ends, and without
/// `nodelete` the destructors of that thread's locals would then be gone.
pub const KEYWORDS: [&str; 2] = ["max-page-size=16384", "nodelete"];
/// Android 7, the oldest that Godot exports for.
const NDK_LINKER: &str = "aarch64-linux-android24-clang";

/// All that the library may import, each of which Android 7 has. Any other name fails the link:
/// look it up in Bionic's `.map.txt` files, and add it here if it came by API level 24.
const IMPORTS: [(&str, &str); 4] = [
    (
        "c",
        "__errno __system_property_get _exit abort calloc chdir chroot clock_gettime close dup2 \
         environ execvp exit fcntl fflush fork fprintf free fstat fsync fwrite getauxval getcwd \
         getenv gettid kill lseek64 malloc memcmp memcpy memmove memset mkdir mmap munmap open \
         pipe2 poll posix_memalign prctl pthread_attr_destroy pthread_attr_init \
         pthread_attr_setstacksize pthread_create pthread_detach pthread_getspecific pthread_join \
         pthread_key_create pthread_key_delete pthread_rwlock_rdlock pthread_rwlock_unlock \
         pthread_rwlock_wrlock pthread_self pthread_setspecific read readlink realloc realpath \
         rename sched_yield setgid setgroups setpgid setsid setuid sigaction snprintf stat stderr \
         strerror_r strlen strncmp syscall sysconf unlink waitpid write writev",
    ),
    ("dl", "dl_iterate_phdr dladdr dlsym"),
    // Rust names it to the linker, though nothing of it is used.
    ("log", ""),
    (
        "m",
        "acosf asinf atan atan2 atan2f atanf cos cosf exp exp2 exp2f expf fmod fmodf hypot hypotf \
         log log1p logf pow powf sin sincos sincosf sinf tan tanf",
    ),
];

const UNWINDER_SOURCES: [&str; 5] = [
    "libunwind.cpp",
    "UnwindLevel1.c",
    "UnwindLevel1-gcc-ext.c",
    "UnwindRegistersRestore.S",
    "UnwindRegistersSave.S",
];
/// Zig has no headers of Bionic. For what the unwinder uses, musl's differ only in `errno`.
/// Android reserves the register x18.
const C_OPTIONS: &str = "--target=aarch64-linux-musl -D__errno_location=__errno -ffixed-x18 \
    -O2 -fPIC -fno-exceptions -fno-rtti -fno-stack-protector -funwind-tables -DNDEBUG \
    -D_LIBUNWIND_IS_NATIVE_ONLY -D_LIBUNWIND_HIDE_SYMBOLS";

pub fn linked(mut rustc: Command) -> Result<Command> {
    let mut options = vec![
        format!("-soname={}", Platform::AndroidArm64.file_name()),
        "--no-undefined".to_owned(),
        "--error-limit=0".to_owned(),
    ];
    options.extend(KEYWORDS.map(|keyword| format!("-z{keyword}")));
    if let Some(ndk) = env::var_os("ANDROID_NDK_HOME") {
        rustc.arg(with_path("-Clinker=", &ndk_linker(ndk.as_ref())));
        options = vec![format!("-Wl,{}", options.join(","))];
    } else {
        rustc.arg("-Clinker=rust-lld");
        rustc.arg(with_path("-Lnative=", &libraries_without_ndk()?));
    }
    rustc.arg(format!("-Clink-args={}", options.join(" ")));
    Ok(rustc)
}

fn ndk_linker(ndk: &Path) -> PathBuf {
    let (host, ending) = match env::consts::OS {
        "macos" => ("darwin", ""),
        "windows" => ("windows", ".cmd"),
        other => (other, ""),
    };
    ndk.join(format!(
        "toolchains/llvm/prebuilt/{host}-x86_64/bin/{NDK_LINKER}{ending}"
    ))
}

fn libraries_without_ndk() -> Result<PathBuf> {
    let zig = Zig::install()?;
    let recipe = Sha256::digest(format!("{IMPORTS:?}{C_OPTIONS}"));
    Cache::of_user()?.entry(&format!("android-libraries-{recipe:.8x}"), |folder| {
        for (library, names) in IMPORTS {
            write_stub(&zig, folder, library, names)?;
        }
        write_unwinder(&zig, folder)
    })
}

/// A library that has the names of a system library, and no code.
fn write_stub(zig: &Zig, folder: &Path, library: &str, names: &str) -> Result<()> {
    let labels: String = (names.split_whitespace())
        .flat_map(|name| [".globl ", name, "\n", name, ":\n"])
        .collect();
    let source = folder.join(format!("{library}.s"));
    files::write(&source, labels)?;
    let file = format!("lib{library}.so");
    let mut link = zig.command("ld.lld");
    link.args(["-shared", "-soname", &file, "-o", &file]);
    process::run(link.arg(compile(zig, folder, &source)?).current_dir(folder))
}

fn write_unwinder(zig: &Zig, folder: &Path) -> Result<()> {
    let mut archive = zig.command("ar");
    archive.arg("rcs").arg(folder.join("libunwind.a"));
    for name in UNWINDER_SOURCES {
        let source = zig.source(&format!("libunwind/src/{name}"));
        archive.arg(compile(zig, folder, &source)?);
    }
    process::run(&mut archive)
}

fn compile(zig: &Zig, folder: &Path, source: &Path) -> Result<PathBuf> {
    let object = (folder.join(source.file_name().unwrap_or_default())).with_extension("o");
    let mut command = zig.command("cc");
    command
        .args(C_OPTIONS.split_whitespace())
        .arg(with_path("-I", &zig.source("libunwind/include")));
    process::output(command.arg("-c").arg(source).arg("-o").arg(&object))?;
    Ok(object)
}
