//! A mover as it was last read for planning, with the survey of its level.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Delta};
use lightfoot_core::movement::Tuning;
use lightfoot_core::navigation::{Agent, Asker, Kind, Moment};
use lightfoot_core::rollout::Buttons;

use super::settings::Settings;
use super::survey::Survey;
use crate::ffi::Direct;
use crate::judge::{AIR_JUMP, CROUCH, JUMP, SPRINT, has};
use crate::movers::AnyMover;
use crate::movers::arcs::project_delta;
use crate::support::{self, ToGlam, Warnings};

pub(super) struct Traveller {
    pub mover: AnyMover,
    pub node: Direct<Node3D>,
    pub agent: Rc<Agent>,
    pub survey: Rc<RefCell<Survey>>,
    ability_names: Vec<String>,
    /// What is compared at each step, since it may change at any.
    traits: (Tuning, u64),
}

impl Traveller {
    /// The mover is in the tree.
    pub fn read(mut mover: AnyMover, settings: &Settings) -> Option<Self> {
        let delta = match support::in_editor() {
            true => project_delta()?,
            false => {
                Delta::new(1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second()))
                    .ok()?
            }
        };
        let (mut body, copy) = (mover.copy_body(delta), mover.copy());
        (body.1.hull.radius > 0.0 && copy.position.is_finite() && copy.basis.is_finite())
            .then_some(())?;
        let walk = &mut body.0.tuning.walk;
        walk.speed_scale = settings.leap_scale().unwrap_or(walk.speed_scale);
        let ability_names: Vec<_> = mover.abilities().into_iter().map(|it| it.name).collect();
        let may = |name: &str| !has(&settings.without, name);
        let buttons = Buttons {
            jump: may(JUMP),
            air_jump: may(AIR_JUMP),
            crouch: false,
            sprint: may(SPRINT) && mover.has_button(false) == Some(true),
        };
        let shuns = ability_names.iter().map(|it| !may(it)).collect();
        Some(Self {
            node: Direct::new(&mover.as_node_3d()),
            agent: Agent::new(body, copy, buttons, shuns).into(),
            survey: Survey::round(&mut mover)?,
            traits: traits(&mover, settings),
            ability_names,
            mover,
        })
    }

    pub fn is_retuned(&self, settings: &Settings) -> bool {
        traits(&self.mover, settings) != self.traits
    }

    pub fn position(&self) -> Vec3 {
        self.node.get_global_position().glam()
    }

    pub fn feet(&self) -> Vec3 {
        self.agent.global_feet(self.position())
    }

    pub fn moment(&self) -> Moment {
        let (id, position) = (self.node.id().to_i64(), self.position());
        self.mover.read_motor(|motor| {
            Moment::new(
                id,
                position,
                motor.state,
                &motor.tuning,
                motor.input.capture().sprint,
            )
        })
    }

    /// It looks at the level afresh.
    pub fn ask<T>(&self, settings: &Settings, question: impl FnOnce(&Asker) -> T) -> T {
        let mut survey = self.survey.borrow_mut();
        survey.look_again(&self.mover.as_node_3d());
        question(&Asker {
            atlas: &survey.atlas,
            agent: &self.agent,
            layers: settings.layers.0,
            preferences: settings.preferences,
            speed: self.moment().top_speed,
        })
    }

    pub fn name_of(&self, kind: Kind) -> &str {
        match kind {
            Kind::Walk => "walk",
            Kind::Drop => "drop",
            Kind::Jump => JUMP,
            Kind::Ability(index) => self.ability_names.get(index).map_or(JUMP, String::as_str),
        }
    }
}

/// A misspelt name would let the mover do what it should not.
pub(super) fn check_names(mover: &mut AnyMover, settings: &Settings, found: &mut Warnings) {
    let abilities = mover.abilities().into_iter().map(|it| it.name);
    let names: Vec<_> = abilities
        .chain([AIR_JUMP, JUMP, CROUCH, SPRINT].map(String::from))
        .collect();
    for name in settings.without.as_slice().iter().map(GString::to_string) {
        found.add_if(
            !name.is_empty() && !names.contains(&name),
            &format!("Without has \"{name}\", which is none of the mover's moves"),
            &format!("Name one of: {}", names.join(", ")),
        );
    }
}

fn traits(mover: &AnyMover, settings: &Settings) -> (Tuning, u64) {
    let (mut tuning, switches) =
        mover.read_motor(|motor| (motor.tuning, motor.abilities.switches()));
    tuning.walk.speed_scale =
        Agent::rounded_scale(settings.leap_scale().unwrap_or(tuning.walk.speed_scale));
    (tuning, switches)
}
