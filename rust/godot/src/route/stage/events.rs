//! Finding what a player may set off in a level, with no hint from its designer.
//!
//! An interactable says what it wants. Any other area is taken for a trigger, and any node with a
//! script for something that may notice the player beside it, or a press of one of its buttons there.

use std::collections::HashSet;

use glam::Vec3;
use godot::classes::Area3D;
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::geometry::Bounds;
use lightfoot_core::timeline::digest;
use lightfoot_core::timeline::{Manner, Mark, Reach, Timeline};

use super::cast::Cast;
use super::text::is_of_the_addon;
use crate::copy::{self, Bodies, Catalogue, Paths};
use crate::judge::TAKEDOWN_GROUP;
use crate::movers::{AbilityHandle, LightfootInteractable};
use crate::support::{ToGlam, is_in_tree};

/// Their scripts are taken to be for show.
const SCENERY: [&str; 4] = ["Light3D", "Camera3D", "MultiMeshInstance3D", "GuardVision"];
const TRIGGER_SIGNALS: [&str; 7] = [
    "body_entered",
    "body_exited",
    "body_shape_entered",
    "area_entered",
    "area_exited",
    "mover_entered",
    "mover_exited",
];
/// A lure is thrown this many metres from a guard, to each side of him.
const LURE_DISTANCE: f32 = 4.5;
const LURE_SIDES: [(&str, Vec3); 4] = [
    ("behind", Vec3::Z),
    ("to the left of", Vec3::NEG_X),
    ("to the right of", Vec3::X),
    ("ahead of", Vec3::NEG_Z),
];

/// Those of one load. Each is the timeline's mark at its index, counted from the end of the goals.
pub(super) struct Events {
    list: Vec<Event>,
    known: HashSet<InstanceId>,
    paths: Paths,
}

struct Event {
    index: usize,
    node: Gd<Node3D>,
    way: Way,
    family: u64,
    is_takedown: bool,
}

/// One way to set a node off.
struct Way {
    /// As a report writes it, with `{}` for the node's path.
    name: String,
    kind: Kind,
    press: Option<usize>,
    manner: Manner,
}

enum Kind {
    Touch,
    Beside,
    /// With the interactor's reach.
    Use(Gd<LightfootInteractable>, f32),
    /// At this global place.
    Lure(Vec3),
}

impl Events {
    pub fn under(root: Gd<Node>) -> Self {
        Self {
            list: Vec::new(),
            known: HashSet::new(),
            paths: Paths::under(root),
        }
    }

    /// `nodes` are all of the level's. `names` has the events of every load.
    pub fn add_new(&mut self, nodes: &[Gd<Node3D>], cast: &Cast, names: &mut Catalogue) {
        for node in nodes
            .iter()
            .filter(|it| self.known.insert(it.instance_id()))
        {
            let is_only_goal =
                (cast.only_goal()).is_some_and(|it| it == node || it.is_ancestor_of(node));
            if is_only_goal || node.is_ancestor_of(&cast.mover.as_node_3d()) {
                continue;
            }
            let ways = [uses(node, cast), lures(node, cast), tries(node, cast)];
            for way in ways.into_iter().flatten().filter(|_| !cast.ignores(node)) {
                self.list.push(Event {
                    index: self.paths.index(names, Some(node), &way.name),
                    node: node.clone(),
                    family: digest(node.get_script().map(|it| it.instance_id())),
                    is_takedown: node.is_in_group(TAKEDOWN_GROUP),
                    way,
                });
            }
        }
    }

    /// `first` is the index of the first mark that is an event.
    pub fn read(&self, bodies: &Bodies, first: usize, timeline: &mut Timeline) {
        for event in &self.list {
            let mark = event.reach(bodies, timeline).map(|reach| Mark {
                reach,
                press: event.way.press,
                manner: event.way.manner,
                family: event.family,
                is_takedown: event.is_takedown,
            });
            timeline.set_mark(first + event.index, mark);
        }
    }
}

impl Event {
    fn reach(&self, bodies: &Bodies, timeline: &Timeline) -> Option<Reach> {
        is_in_tree(&self.node).then_some(())?;
        let body = bodies.index_of(self.node.instance_id());
        match &self.way.kind {
            Kind::Touch => body.map(Reach::Area),
            Kind::Beside => Some(Reach::Beside(
                body.and_then(|it| timeline.bounds_of_body(it))
                    .unwrap_or_else(|| Bounds::at(self.node.get_global_position().glam())),
            )),
            Kind::Use(node, reach) => {
                let (node, body) = (node.bind(), body?);
                node.terms().enabled.then(|| match self.way.press {
                    None => Reach::Area(body),
                    Some(_) => Reach::Usable {
                        body,
                        reach: *reach,
                        half_angle: node.terms().approach_angle.as_f32().to_radians() / 2.0,
                    },
                })
            }
            &Kind::Lure(place) => Some(Reach::Throw(place)),
        }
    }
}

fn uses(node: &Gd<Node3D>, cast: &Cast) -> Vec<Way> {
    let Ok(interactable) = node.clone().try_cast::<LightfootInteractable>() else {
        return Vec::new();
    };
    // No route carries a body.
    if copy::is_actor(node) && !(node.is_in_group(TAKEDOWN_GROUP) && cast.may_take_down) {
        return Vec::new();
    }
    let terms = interactable.bind().terms().clone();
    let way = |(index, ability): (usize, &AbilityHandle)| {
        let reach = ability
            .interactor()
            .filter(|_| ability.is_heeded())?
            .bind()
            .rules
            .reach;
        Some(Way {
            name: if terms.by_touch {
                "{}".into()
            } else {
                format!("{{}}:{}", ability.name)
            },
            kind: Kind::Use(interactable.clone(), reach.as_f32()),
            press: (!terms.by_touch).then_some(index),
            manner: Manner::Held(terms.hold_time.as_f32()),
        })
    };
    Vec::from_iter(cast.abilities.iter().enumerate().find_map(way))
}

fn lures(node: &Gd<Node3D>, cast: &Cast) -> Vec<Way> {
    let Some(press) = cast.lure.filter(|_| node.is_class("GuardVision")) else {
        return Vec::new();
    };
    let eye = node.get_global_transform().glam();
    let way = |(words, side): (&str, Vec3)| {
        let offset = eye.transform_vector3(side).with_y(0.0).normalize_or_zero() * LURE_DISTANCE;
        Way {
            name: format!("{} {words} {{}}", cast.abilities[press].name),
            kind: Kind::Lure(Vec3::from(eye.translation) + offset),
            press: Some(press),
            manner: Manner::Thrown,
        }
    };
    LURE_SIDES.map(way).into()
}

/// For a node of which nothing is known.
fn tries(node: &Gd<Node3D>, cast: &Cast) -> Vec<Way> {
    let Some(is_timed) = may_wait(node, cast) else {
        return Vec::new();
    };
    let way = |suffix: &str, press, manner| Way {
        name: format!("{{}}{suffix}"),
        kind: if node.is_class("Area3D") {
            Kind::Touch
        } else {
            Kind::Beside
        },
        press,
        manner,
    };
    let lasting = Manner::Lasting { is_timed };
    let mut ways = vec![way("", None, Manner::Plain), way(":stay", None, lasting)];
    for (index, ability) in cast.abilities.iter().enumerate() {
        let (name, press) = (format!(":{}", ability.name), Some(index));
        if !cast.may_try(ability) {
            continue;
        } else if ability.is_heeded() {
            ways.push(way(&name, press, Manner::Plain));
            ways.push(way(&format!("{name} held"), press, lasting));
        } else if ability.may_move() {
            ways.push(way(&name, press, Manner::FarFetched));
        }
    }
    ways
}

/// Whether a script that may react to the player at `node` may wait before it does. `None` if there
/// can be no such script.
fn may_wait(node: &Gd<Node3D>, cast: &Cast) -> Option<bool> {
    let mut texts = vec![cast.text_of(&node.clone().upcast())];
    let may_react = match_class! { node.clone(),
        area @ Area3D => {
            let signals = TRIGGER_SIGNALS.iter().filter(|it| area.has_signal(**it));
            let connections = signals.flat_map(|it| Vec::from_iter(area.get_signal_connection_list(*it).iter_shared()));
            let handlers = connections.filter_map(|it| it.at("callable").to::<Callable>().object());
            let count = texts.len();
            texts.extend(handlers.map(|it| cast.text_of(&it)));
            let is_kits = is_of_the_addon(&area.clone().upcast());
            let is_known = is_kits || ["LightfootZone", "LightfootCover", "LightfootInteractable"].iter().any(|it| area.is_class(*it));
            // Another script may ask a plain area what is in it.
            !cast.is_hazard(&area) && (!is_known || !texts[0].is_empty() || !is_kits && texts.len() > count)
        },
        other => !texts[0].is_empty() && !SCENERY.iter().any(|it| other.is_class(*it)),
    };
    (may_react && !copy::is_actor(node)).then(|| texts.iter().any(|it| it.may_wait()))
}
