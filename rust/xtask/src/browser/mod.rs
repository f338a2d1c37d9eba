//! Running web pages in Chromium, from a server of our own on localhost.

mod chromium;
pub mod headless;
mod page;
mod server;

use std::process::Command;

use anyhow::Result;

use crate::process;
pub use page::{Page, Screen};

pub fn version() -> Result<String> {
    process::output(Command::new(chromium::program()?).arg("--version"))
}
