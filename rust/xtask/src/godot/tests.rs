//! Fetching, against a server on loopback.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::thread;

use sha2::{Digest, Sha512};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::files;

const NO_FALLBACK: Option<fn(&Cache) -> Result<PathBuf>> = None;

fn host() -> Platform {
    Platform::host().unwrap()
}

#[derive(Clone, Copy)]
enum Reply {
    Whole,
    CutShort,
    Altered,
    NotFound,
    HangUp,
}

/// A release with one file, an empty cache, and a server that gives each reply once.
struct Fixture {
    address: String,
    checksums: String,
    cache: Cache,
    _folder: TempDir,
}

impl Fixture {
    fn serving(file: &str, entries: &[&str], replies: &[Reply]) -> Self {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for entry in entries {
            zip.start_file(entry, SimpleFileOptions::default().unix_permissions(0o755))
                .unwrap();
            zip.write_all(entry.as_bytes()).unwrap();
        }
        let body = zip.finish().unwrap().into_inner();
        let checksums = format!("{:x}  {file}\n", Sha512::digest(&body));

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let request = format!("GET /4.6.3-stable/{file} HTTP/1.1");
        let replies = replies.to_vec();
        thread::spawn(move || {
            for (reply, stream) in replies.into_iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                let lines = BufReader::new(&stream).lines().map(Result::unwrap);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                assert_eq!(head[0], request);
                stream.write_all(&response(reply, &body)).unwrap();
            }
        });

        let folder = tempfile::tempdir().unwrap();
        let cache = Cache(folder.path().join("a caché"));
        Self {
            address,
            checksums,
            cache,
            _folder: folder,
        }
    }

    fn editor(replies: &[Reply]) -> Self {
        let (zip, program) = official::editor_files(host()).unwrap();
        Self::serving(&zip, &[&program], replies)
    }

    fn official(&self) -> Official<'_> {
        Official {
            address: &self.address,
            checksums: &self.checksums,
        }
    }

    fn fetch(&self, make: Option<fn(&Cache) -> Result<PathBuf>>) -> Result<PathBuf> {
        let fallback = make.map(|make| Fallback { make, ..DEBIAN });
        fetch(&self.cache, &self.official(), host(), fallback)
    }

    /// The failure names its cause and leaves only the lock, and the next try works.
    fn assert_fails_cleanly(&self, cause: &str) {
        let error = format!(
            "{:#}",
            self.fetch(Some(|_| panic!("fell back"))).unwrap_err()
        );
        assert!(error.contains(cause), "{error}");
        assert_eq!(self.cache.0.read_dir().unwrap().count(), 1);
        assert!(self.fetch(NO_FALLBACK).unwrap().is_file());
    }
}

fn response(reply: Reply, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len());
    match reply {
        Reply::Whole => [head.as_bytes(), body].concat(),
        Reply::CutShort => [head.as_bytes(), &body[..body.len() / 2]].concat(),
        Reply::Altered => [head.as_bytes(), b"X", &body[1..]].concat(),
        Reply::NotFound => b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n".to_vec(),
        Reply::HangUp => Vec::new(),
    }
}

#[test]
fn godot_is_downloaded_once() {
    let fixture = Fixture::editor(&[Reply::Whole]);
    let editor = fixture.fetch(NO_FALLBACK).unwrap();
    assert_eq!(
        files::read(&editor).unwrap(),
        official::editor_files(host()).unwrap().1
    );
    #[cfg(unix)]
    assert_ne!(
        std::os::unix::fs::MetadataExt::mode(&editor.metadata().unwrap()) & 0o100,
        0
    );
    assert_eq!(fixture.fetch(NO_FALLBACK).unwrap(), editor);
}

#[test]
fn two_commands_at_once_share_one_download() {
    let fixture = Fixture::editor(&[Reply::Whole]);
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert!(fixture.fetch(NO_FALLBACK).unwrap().is_file()));
        }
    });
}

#[test]
fn an_interrupted_download_leaves_no_broken_cache() {
    Fixture::editor(&[Reply::CutShort, Reply::Whole]).assert_fails_cleanly("was interrupted");
}

#[test]
fn a_wrong_checksum_leaves_no_broken_cache() {
    Fixture::editor(&[Reply::Altered, Reply::Whole]).assert_fails_cleanly("wrong checksum");
}

#[test]
fn what_a_killed_command_left_is_not_used() {
    let fixture = Fixture::editor(&[Reply::Whole]);
    let partial = fixture
        .cache
        .path(&format!("{}.partial", official::entry(host())));
    files::write(&partial.join("half a file"), "").unwrap();
    fixture.fetch(NO_FALLBACK).unwrap();
    assert!(
        !files::list(&fixture.cache.0)
            .unwrap()
            .iter()
            .any(|name| name.contains("half"))
    );
}

#[test]
fn an_unreachable_server_leads_to_the_fallback_which_is_then_kept() {
    for reply in [Reply::HangUp, Reply::NotFound] {
        let fixture = Fixture::editor(&[reply, Reply::Whole]);
        for _ in 0..2 {
            let found = fixture.fetch(Some(|cache| cache.entry(debian::ENTRY, |_| Ok(()))));
            assert_eq!(found.unwrap(), fixture.cache.path(debian::ENTRY));
        }
    }
}

#[test]
fn with_no_fallback_the_error_says_what_to_do() {
    let error = format!(
        "{:#}",
        Fixture::editor(&[Reply::HangUp])
            .fetch(NO_FALLBACK)
            .unwrap_err()
    );
    assert!(
        error.contains("cannot reach http://127.0.0.1") && error.contains("GODOT4_BIN"),
        "{error}"
    );
}

#[test]
fn a_server_that_fails_the_tls_handshake_is_unreachable() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut fixture = Fixture::editor(&[]);
    fixture.address = format!("https://{}", listener.local_addr().unwrap());
    thread::spawn(move || listener.accept().unwrap().0.write_all(b"not TLS"));
    assert!(fixture.fetch(NO_FALLBACK).unwrap_err().is::<Unreachable>());
}

#[test]
fn the_web_gets_both_official_templates_with_extensions_and_no_threads() {
    let entries = [
        "templates/web_dlink_nothreads_debug.zip",
        "templates/web_dlink_nothreads_release.zip",
        "templates/web_dlink_debug.zip",
    ];
    let fixture = Fixture::serving(&official::templates_file(), &entries, &[Reply::Whole]);
    let debug = fetch(&fixture.cache, &fixture.official(), Platform::Web, None).unwrap();
    assert!(debug.ends_with("web_dlink_nothreads_debug.zip"));
    assert_eq!(
        crate::files::list(debug.parent().unwrap()).unwrap().len(),
        2
    );
}

#[test]
fn only_the_templates_asked_for_are_kept() {
    let entries = ["templates/ours", "templates/theirs"];
    let fixture = Fixture::serving(&official::templates_file(), &entries, &[Reply::Whole]);
    let folder = fixture
        .official()
        .templates(&fixture.cache, &["ours".to_owned()])
        .unwrap();
    assert_eq!(files::list(&folder).unwrap(), ["ours"]);
}

#[test]
fn each_desktops_files_have_published_checksums() {
    let desktops = [
        Platform::LinuxX86_64,
        Platform::LinuxArm64,
        Platform::WindowsX86_64,
        Platform::Macos,
    ];
    let editors = desktops.map(|platform| official::editor_files(platform).unwrap().0);
    for file in editors.into_iter().chain([official::templates_file()]) {
        assert_eq!(Official::at("").checksum(&file).map(str::len), Some(128));
    }
}
