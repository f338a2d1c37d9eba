//! Reads a library as Godot's web templates would.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasmparser::{Dylink0Subsection, KnownCustom, Parser, Payload, TypeRef};

/// The starts of the names that code imports in order to unwind through JavaScript.
const UNWINDING: [&str; 3] = ["invoke_", "__cxa_throw", "__resumeException"];

/// Returns the names of the libraries that it needs.
pub fn check(bytes: &[u8], has_threads: bool) -> Result<Vec<&str>> {
    let (mut needed, mut exports, mut is_side_module) = (Vec::new(), Vec::new(), false);
    for payload in Parser::new(0).parse_all(bytes) {
        match payload? {
            Payload::CustomSection(section) => {
                let KnownCustom::Dylink0(parts) = section.as_known() else {
                    continue;
                };
                is_side_module = true;
                for part in parts {
                    if let Dylink0Subsection::Needed(names) = part? {
                        needed.extend(names);
                    }
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports {
                    let import = import?;
                    check_import(import.name, import.ty, has_threads)?;
                }
            }
            Payload::ExportSection(section) => {
                for export in section {
                    exports.push(export?.name);
                }
            }
            _ => {}
        }
    }
    ensure!(is_side_module, "it is not a side module");
    super::check_exports(exports.into_iter())?;
    Ok(needed)
}

fn check_import(name: &str, kind: TypeRef, has_threads: bool) -> Result<()> {
    if matches!(kind, TypeRef::Tag(_)) || UNWINDING.iter().any(|it| name.starts_with(it)) {
        bail!("it needs {name} to unwind, which Godot's templates cannot");
    }
    if let TypeRef::Memory(memory) = kind {
        let with = if memory.shared { "with" } else { "without" };
        ensure!(memory.shared == has_threads, "it is built {with} threads");
    }
    Ok(())
}

/// What a player downloads from a server that uses gzip.
pub fn compressed_size(bytes: &[u8]) -> Result<usize> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    Ok(gzip.finish()?.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE_MODULE: (u8, &[u8]) = (0, b"\x08dylink.0");
    const MEMORY: (u8, &[u8]) = (2, b"\x01\x03env\x06memory\x02\x00\x01");
    const SHARED_MEMORY: (u8, &[u8]) = (2, b"\x01\x03env\x06memory\x02\x03\x01\x01");
    const ENTRY: (u8, &[u8]) = (7, b"\x01\x0elightfoot_init\x00\x00");

    /// Why a module of these sections is refused, or nothing.
    fn refusal(sections: &[(u8, &[u8])], has_threads: bool) -> String {
        let mut bytes = b"\0asm\x01\0\0\0".to_vec();
        for &(id, contents) in sections {
            bytes.extend([&[id, contents.len() as u8], contents].concat());
        }
        let error = check(&bytes, has_threads).err();
        error.map(|it| it.to_string()).unwrap_or_default()
    }

    #[test]
    fn memory_is_shared_only_with_threads() {
        let (plain, threaded) = (
            [SIDE_MODULE, MEMORY, ENTRY],
            [SIDE_MODULE, SHARED_MEMORY, ENTRY],
        );
        assert_eq!(refusal(&plain, false) + &refusal(&threaded, true), "");
        assert!(refusal(&plain, true).contains("without threads"));
        assert!(refusal(&threaded, false).contains("with threads"));
    }

    #[test]
    fn it_is_a_side_module_with_the_entry_symbol() {
        assert!(refusal(&[MEMORY, ENTRY], false).contains("side module"));
        assert!(refusal(&[SIDE_MODULE, MEMORY], false).contains("lightfoot_init"));
    }

    #[test]
    fn neither_way_of_unwinding_is_allowed() {
        let tag: &[u8] = b"\x01\x03env\x0f__cpp_exception\x04\x00\x00";
        for import in [tag, b"\x01\x03env\x09invoke_vi\x00\x00"] {
            assert!(refusal(&[SIDE_MODULE, (2, import), ENTRY], false).contains("unwind"));
        }
    }
}
