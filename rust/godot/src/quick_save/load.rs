//! Loading a quick save: it checks everything, and then changes everything.
//!
//! A script cannot be asked beforehand whether it will fail, and may change any node before it does.
//! So the load also keeps the way back, and guards' signals wait until it is over.

use std::collections::HashMap;

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::v2::{Level, LevelState};
use lightfoot_core::format::{self, Kind};

use super::bodies::Bodies;
use super::part::{Contents, Part, PartKind};
use super::{made_up_names, script};
use crate::stealth::{self, HeldSignals};
use crate::support::address::{self, Scope};
use crate::support::{ScriptErrors, error, refuse_snapshot};

pub(super) fn load(root: &Gd<Node>, bytes: &[u8]) -> Result<(), Error> {
    let level = format::decode(Kind::Level, bytes).map_err(|why| refuse_snapshot(root, &why))?;
    address::recount();
    let contents = Contents::under(root);
    let scope = made_up_names::scope(root, &level, &contents.parts);
    apply(root, contents, &scope, &level, bytes)
}

/// `bytes` are those of the whole save that `level` is from.
pub(super) fn apply(
    root: &Gd<Node>,
    contents: Contents,
    scope: &Scope,
    level: &Level,
    bytes: &[u8],
) -> Result<(), Error> {
    let matched = match_parts(root, level, &contents.parts, scope)?;
    let _errors = ScriptErrors::watch();
    let plan = Plan::check(&matched, scope)?;

    let signals = HeldSignals::begin();
    let outcome = plan.apply(&mut Bodies::watch(contents.nodes_3d));
    if outcome.is_err() {
        signals.discard();
        return outcome;
    }
    for (part, state) in &matched {
        if let (Some(mover), LevelState::Snapshot(snapshot)) = (part.mover(), state) {
            mover.note_restore(bytes, snapshot);
        }
    }
    stealth::forget_falls(scope);
    signals.release_without(matched.iter().map(|(part, _)| part.id));
    Ok(())
}

type Match<'a> = (&'a Part, &'a LevelState);

fn match_parts<'a>(
    root: &Gd<Node>,
    level: &'a Level,
    parts: &'a [Part],
    scope: &Scope,
) -> Result<Vec<Match<'a>>, Error> {
    let of_one_node = parts.chunk_by(|one, other| one.id == other.id);
    let by_node: HashMap<_, _> = of_one_node.map(|parts| (parts[0].id, parts)).collect();
    let mut matched = Vec::with_capacity(level.nodes.len());
    for (address, state) in &level.nodes {
        let node = scope.find(root, address);
        let parts = node.and_then(|node| by_node.get(&node.instance_id()));
        match parts.and_then(|parts| parts.iter().find(|part| part.takes(state))) {
            Some(part) => matched.push((part, state)),
            // The game did not ask for it to be saved, so its script may well have freed it.
            None if matches!(state, LevelState::Platform(_)) => {}
            None => {
                let fix = "Add that node first";
                let why = format!("nothing at \"{address}\" can take its state. {fix}");
                error(root, &format!("the save was refused: {why}."));
                return Err(Error::ERR_DOES_NOT_EXIST);
            }
        }
    }
    Ok(matched)
}

/// What is to be done, once it has all been checked.
struct Plan<'a> {
    scope: &'a Scope,
    scripts: Vec<(&'a Part, script::Change<'a>)>,
    /// Platforms first, so that each is in place before its riders.
    nodes: Vec<NodeChange<'a>>,
}

struct NodeChange<'a> {
    part: &'a Part,
    saved: &'a LevelState,
    /// `None` for a mover that is lost, which only a load can mend.
    before: Option<LevelState>,
}

impl<'a> Plan<'a> {
    fn check(matched: &[Match<'a>], scope: &'a Scope) -> Result<Self, Error> {
        let (mut scripts, mut nodes, mut room) = (Vec::new(), Vec::new(), script::room());
        for &(part, saved) in matched.iter().filter(|it| it.0.node().is_some()) {
            if let (PartKind::Script(node), LevelState::Script(pieces)) = (&part.kind, saved) {
                let change = script::Change::check(node, pieces, scope, &mut room);
                scripts.push((part, change.map_err(|why| refuse(part, &why))?));
                continue;
            } else if let LevelState::Snapshot(bytes) = saved {
                part.check(bytes)?;
            }
            let before = part.capture(scope, &mut room).ok();
            nodes.push(NodeChange {
                part,
                saved,
                before,
            });
        }
        nodes.sort_by_key(|change| !matches!(change.part.kind, PartKind::Platform(_)));
        Ok(Self {
            scope,
            scripts,
            nodes,
        })
    }

    fn apply(&self, bodies: &mut Bodies) -> Result<(), Error> {
        for (index, (part, change)) in self.scripts.iter().enumerate() {
            if let Err(why) = change.apply(self.scope) {
                let code = refuse(part, &why);
                self.undo(index + 1, bodies);
                return Err(code);
            }
        }
        bodies.publish();
        let outcome = self.living_nodes().try_for_each(|change| {
            // An ability's variable may have a setter.
            let errors = ScriptErrors::watch();
            change.part.restore(change.saved, self.scope)?;
            match errors.any() {
                true => Err(refuse(change.part, "a script failed. Mend the error above")),
                false => Ok(()),
            }
        });
        outcome.inspect_err(|_| self.undo(self.scripts.len(), bodies))
    }

    /// After that many scripts have had their turn.
    fn undo(&self, scripts: usize, bodies: &mut Bodies) {
        (self.scripts[..scripts].iter()).for_each(|(_, change)| change.undo(self.scope));
        bodies.publish();
        for NodeChange { part, before, .. } in self.living_nodes() {
            let now = part.capture(self.scope, &mut script::room()).ok();
            if let Some(before) = before.as_ref().filter(|_| now != *before) {
                part.restore(before, self.scope).ok();
            }
        }
    }

    fn living_nodes(&self) -> impl Iterator<Item = &NodeChange<'a>> {
        self.nodes.iter().filter(|it| it.part.node().is_some())
    }
}

fn refuse(part: &Part, why: &str) -> Error {
    part.report(&format!("the save was refused: {why}"));
    Error::ERR_INVALID_DATA
}
