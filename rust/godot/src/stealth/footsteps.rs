//! The noise that the parent of a `LightfootTarget` makes by moving.
//!
//! The parent is read through Godot, so that any character will do, and a script may answer.

use std::cell::RefCell;

use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};
use lightfoot_core::stealth::{Noise, noise_radius};

use super::target_node::LightfootTarget;
use super::{NodeId, check_location, watch};

thread_local! {
    /// The targets that need a visit each tick.
    static POLLED: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
    static SPARE: RefCell<Vec<Footstep>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Footstep {
    pub world: InstanceId,
    pub noise: Noise<NodeId>,
}

/// How a target learns that its parent has landed.
pub(super) enum Landings {
    /// From the parent's `landed(fall_speed)`.
    Signalled { _connection: Connection },
    /// By watching a parent that has no such signal.
    Watched { fall_speed: f64 },
}

pub(super) struct Connection {
    character: Gd<Node3D>,
    handler: Callable,
}

impl Landings {
    pub fn of(character: &Gd<Node3D>, target: &Gd<LightfootTarget>) -> Self {
        if !reports_fall_speed(character) {
            return Self::Watched { fall_speed: 0.0 };
        }
        let listener = target.clone();
        let handler = Callable::from_linked_fn("lightfoot_landed", target, move |arguments| {
            if let Some(speed) = arguments.first().and_then(|speed| speed.try_to().ok()) {
                sound_landing(&listener, speed);
            }
        });
        let mut character = character.clone();
        character.connect("landed", &handler);
        Self::Signalled {
            _connection: Connection { character, handler },
        }
    }

    pub fn is_polled(&self) -> bool {
        matches!(self, Self::Watched { .. })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.character.is_instance_valid()
            && self.character.is_connected("landed", &self.handler)
        {
            self.character.disconnect("landed", &self.handler);
        }
    }
}

pub(super) fn set_polled(target: &Gd<LightfootTarget>, is_polled: bool) {
    let id = target.instance_id();
    POLLED.with_borrow_mut(|polled| match is_polled {
        true if !polled.contains(&id) => polled.push(id),
        true => {}
        false => polled.retain(|&known| known != id),
    });
}

/// Once a tick: notices landings that no signal reports, and keeps light levels.
pub(super) fn poll_targets() {
    for target in polled() {
        target.bind().keep_light_level();
        if target
            .bind()
            .landings
            .as_ref()
            .is_some_and(Landings::is_polled)
        {
            watch_landing(target);
        }
    }
}

/// Calls `hear` with the sound of everyone who is walking now.
pub(super) fn with_current<R>(hear: impl FnOnce(&[Footstep]) -> R) -> R {
    let mut footsteps = SPARE.take();
    footsteps.clear();
    footsteps.extend(polled().filter_map(|target| footstep(&target)));
    let result = hear(&footsteps);
    SPARE.set(footsteps);
    result
}

/// Borrows the list only for a moment at a time, since scripts may run in between.
fn polled() -> impl Iterator<Item = Gd<LightfootTarget>> {
    (0..)
        .map_while(|index| POLLED.with_borrow(|polled| polled.get(index).copied()))
        .filter_map(|id| Gd::try_from_instance_id(id).ok())
}

fn footstep(target: &Gd<LightfootTarget>) -> Option<Footstep> {
    let nominal = Some(target.bind().footstep_radius).filter(|radius| radius.get() > 0.0)?;
    let character = target.bind().character()?;
    let motion = Motion::of(&character).filter(|motion| motion.is_grounded)?;
    Some(Footstep {
        world: character.get_world_3d()?.instance_id(),
        noise: noise_of(&character, nominal, motion.ground_speed)?,
    })
}

fn watch_landing(mut target: Gd<LightfootTarget>) {
    let character = target.bind().character();
    let motion = character.and_then(|character| Motion::of(&character));
    let Some(motion) = motion.filter(|_| target.is_instance_valid()) else {
        return;
    };
    let now = if motion.is_grounded {
        0.0
    } else {
        motion.fall_speed
    };
    let before = match &mut target.bind_mut().landings {
        Some(Landings::Watched { fall_speed }) => std::mem::replace(fall_speed, now),
        _ => return,
    };
    if motion.is_grounded {
        sound_landing(&target, before);
    }
}

fn sound_landing(target: &Gd<LightfootTarget>, fall_speed: f64) {
    let (character, nominal) = (target.bind().character(), target.bind().landing_radius);
    if let Some(character) = character
        && let Some(noise) = noise_of(&character, nominal, fall_speed)
        && let Some(world) = character.get_world_3d()
    {
        watch::spread_noise(&world, noise, true);
    }
}

fn noise_of(character: &Gd<Node3D>, nominal: Metres, speed: f64) -> Option<Noise<NodeId>> {
    Some(Noise {
        radius: noise_radius(nominal, speed)?,
        location: check_location(character.get_global_position()).ok()?,
        source: Some(character.instance_id()),
    })
}

/// Whether `character` has a signal `landed` whose first argument is a float.
fn reports_fall_speed(character: &Node3D) -> bool {
    let first_type = |signal: VarDictionary| {
        let arguments: AnyArray = signal.get("args")?.try_to().ok()?;
        let first: VarDictionary = arguments.get(0)?.try_to().ok()?;
        first.get("type")?.try_to::<i32>().ok()
    };
    let is_landed = |signal: &VarDictionary| signal.get_or_nil("name").to_string() == "landed";
    let landed = character.get_signal_list().iter_shared().find(is_landed);
    landed.and_then(first_type) == Some(VariantType::FLOAT.ord())
}

struct Motion {
    ground_speed: f64,
    fall_speed: f64,
    is_grounded: bool,
}

impl Motion {
    /// A character that cannot tell whether it is grounded always is.
    fn of(character: &Gd<Node3D>) -> Option<Self> {
        if !character.can_process() {
            return None;
        }
        let (velocity, up, on_floor) = match_class! { character.clone(),
            body @ CharacterBody3D => (body.get_velocity(), body.get_up_direction(), body.is_on_floor()),
            body @ RigidBody3D => (body.get_linear_velocity(), Vector3::UP, true),
            other => (other.get("velocity").try_to().ok()?, Vector3::UP, true),
        };
        let is_there = || character.is_instance_valid().then_some(());
        is_there()?;
        let is_grounded = match character.has_method("is_grounded") {
            true => character.clone().call("is_grounded", &[]).booleanize(),
            false => on_floor,
        };
        is_there()?;
        let rise = velocity.dot(up);
        Some(Self {
            ground_speed: (velocity - up * rise).length().into(),
            fall_speed: (-rise).into(),
            is_grounded,
        })
    }
}
