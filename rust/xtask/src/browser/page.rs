//! A tab in a browser of its own, worked as a player would.

use std::collections::VecDeque;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::chromium::Chromium;
use super::server::Server;
use crate::files;

/// Drawing with no graphics card is slow, and compiling shaders for it takes minutes.
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);
const POLL_TIME: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub has_touch: bool,
}

/// What the page's console shows.
pub enum Line {
    Plain(String),
    Error(String),
    /// An exception that nothing caught, or a crash.
    Fatal(String),
}

pub struct Page {
    chromium: Chromium,
    server: Server,
    session: Option<String>,
    last_id: u64,
    console: VecDeque<Line>,
}

impl Page {
    /// Serves a folder, and opens its `index.html`.
    pub fn open(folder: &Path, screen: Screen) -> Result<Self> {
        let mut page = Self {
            chromium: Chromium::start()?,
            server: Server::start(folder)?,
            session: None,
            last_id: 0,
            console: VecDeque::new(),
        };
        let tab = page.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        let attached = page.call("Target.attachToTarget", tab)?;
        page.session = attached["sessionId"].as_str().map(str::to_owned);
        for events in ["Runtime.enable", "Log.enable", "Inspector.enable"] {
            page.call(events, json!({}))?;
        }
        let Screen { width, height, .. } = screen;
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        page.call("Emulation.setDeviceMetricsOverride", size)?;
        let touch = json!({"enabled": screen.has_touch, "maxTouchPoints": 5});
        page.call("Emulation.setTouchEmulationEnabled", touch)?;
        page.load()?;
        Ok(page)
    }

    /// Loads the page anew. Only what the browser has stored for it is kept.
    pub fn load(&mut self) -> Result<()> {
        let loaded = self.call("Page.navigate", json!({"url": self.server.page()}))?;
        let error = &loaded["errorText"];
        ensure!(error.is_null(), "the page did not load: {error}");
        Ok(())
    }

    /// The value of some JavaScript.
    pub fn evaluate(&mut self, script: &str) -> Result<Value> {
        let question = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", question)?;
        if let Some(thrown) = answer.get("exceptionDetails") {
            bail!("{script} threw {}", describe(thrown));
        }
        Ok(answer["result"]["value"].take())
    }

    /// Waits until some JavaScript, or its promise, is true. Any error in the console is a failure.
    pub fn until(&mut self, condition: &str) -> Result<()> {
        let start = Instant::now();
        loop {
            let holds =
                self.evaluate(&format!("Promise.resolve({condition}).then(Boolean)"))? == true;
            let errors = self.console.iter().filter_map(|line| match line {
                Line::Plain(_) => None,
                Line::Error(text) | Line::Fatal(text) => Some(text.as_str()),
            });
            let errors = errors.collect::<Vec<_>>().join("\n");
            ensure!(errors.is_empty(), "the console has errors:\n{errors}");
            if holds {
                return Ok(());
            }
            ensure!(start.elapsed() < LONGEST_WAIT, "never true: {condition}");
            thread::sleep(POLL_TIME);
        }
    }

    /// Holds a key, named as in `KeyW` or `F5`, until a condition is true.
    pub fn hold_key(&mut self, code: &str, until: &str) -> Result<()> {
        let key = code.trim_start_matches("Key");
        let event = |kind| json!({"type": kind, "code": code, "key": key});
        self.call("Input.dispatchKeyEvent", event("keyDown"))?;
        self.until(until)?;
        self.call("Input.dispatchKeyEvent", event("keyUp"))
            .map(drop)
    }

    /// Has these fingers on the screen, each as `[x, y]`. One that is new lands, and the others
    /// slide. With none, all lift.
    pub fn touch(&mut self, fingers: &[[f64; 2]]) -> Result<()> {
        let points =
            (fingers.iter().enumerate()).map(|(id, [x, y])| json!({"id": id, "x": x, "y": y}));
        let kind = match fingers {
            [] => "touchEnd",
            _ => "touchStart",
        };
        let event = json!({"type": kind, "touchPoints": points.collect::<Vec<_>>()});
        self.call("Input.dispatchTouchEvent", event).map(drop)
    }

    pub fn save_screenshot(&mut self, path: &Path) -> Result<()> {
        let picture = self.call("Page.captureScreenshot", json!({}))?;
        let png = picture["data"].as_str().context("it gave no picture")?;
        files::write(path, BASE64_STANDARD.decode(png)?)
    }

    /// Waits for the console's next line, and takes it.
    pub fn next_line(&mut self) -> Result<Line> {
        loop {
            match self.console.pop_front() {
                Some(line) => return Ok(line),
                None => self.console.extend(line_of(&self.chromium.receive()?)),
            }
        }
    }

    fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.last_id += 1;
        let mut request = json!({"id": self.last_id, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.as_str().into();
        }
        self.chromium.send(&request)?;
        loop {
            let mut message = self.chromium.receive()?;
            if message["id"] == self.last_id {
                let error = &message["error"];
                ensure!(error.is_null(), "Chromium refused {method}: {error}");
                return Ok(message["result"].take());
            }
            self.console.extend(line_of(&message));
        }
    }
}

fn line_of(event: &Value) -> Option<Line> {
    let details = &event["params"];
    let (level, text) = match event["method"].as_str()? {
        "Runtime.consoleAPICalled" => {
            let parts = details["args"].as_array()?.iter().map(text_of);
            (&details["type"], parts.collect::<Vec<_>>().join(" "))
        }
        // The browser's own lines, such as that of a file that is missing.
        "Log.entryAdded" => {
            let entry = &details["entry"];
            let url = entry["url"].as_str().unwrap_or_default();
            (
                &entry["level"],
                format!("{} {url}", entry["text"].as_str()?),
            )
        }
        "Runtime.exceptionThrown" => {
            return Some(Line::Fatal(describe(&details["exceptionDetails"])));
        }
        "Inspector.targetCrashed" => return Some(Line::Fatal("the tab crashed".to_owned())),
        _ => return None,
    };
    Some(match level == "error" {
        true => Line::Error(text),
        false => Line::Plain(text),
    })
}

fn describe(thrown: &Value) -> String {
    thrown
        .get("exception")
        .map_or(thrown["text"].to_string(), text_of)
}

fn text_of(object: &Value) -> String {
    let text = object["value"].as_str().or(object["description"].as_str());
    text.map_or_else(|| object["value"].to_string(), str::to_owned)
}
