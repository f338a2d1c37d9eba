//! A web server for one folder, which only this machine can reach.

use std::collections::HashMap;
use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response};

use crate::files;

/// It stops when dropped. Like most hosts, it sends none of the headers that threads would need.
pub struct Server(Arc<tiny_http::Server>);

impl Server {
    /// Serves the files that are in `folder` now, on any free port.
    pub fn start(folder: &Path) -> Result<Self> {
        let names = files::list(folder)?.into_iter();
        let served: HashMap<_, _> = names
            .map(|it| (format!("/{it}"), folder.join(it)))
            .collect();
        let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, 0))
            .map_err(|why| anyhow!("cannot start a web server on localhost: {why}"))?;
        let server = Arc::new(server);
        let listener = Arc::clone(&server);
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                let path = served.get(request.url()).cloned();
                thread::spawn(move || answer(request, path));
            }
        });
        Ok(Self(server))
    }

    /// The address of the folder's `index.html`.
    pub fn page(&self) -> String {
        format!("http://{}/index.html", self.0.server_addr())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.unblock();
    }
}

fn answer(request: Request, path: Option<PathBuf>) {
    let kind = match request.url().rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let file = path.and_then(|path| File::open(path).ok());
    // An answer fails only if the browser no longer wants it.
    let _ = match file.zip(Header::from_bytes("Content-Type", kind).ok()) {
        Some((file, kind)) => request.respond(Response::from_file(file).with_header(kind)),
        None => request.respond(Response::empty(404)),
    };
}
