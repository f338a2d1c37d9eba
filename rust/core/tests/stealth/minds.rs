use std::collections::HashSet;

use glam::Vec3;
use lightfoot_core::bounded::{Bounded, Delta, Seconds};
use lightfoot_core::format::{Kind, Refusal, decode, encode};
use lightfoot_core::stealth::{AlertLevel, Event, Glance, Mind, Noise, Perception, Tuning};
use proptest::prelude::*;

use crate::{config, number, place, tuning};

const TARGETS: [&str; 3] = ["../Ann", "../Bo", "../Cy"];

#[derive(Debug, Clone, Default)]
struct Moment {
    glances: Vec<(String, Glance)>,
    absent: Vec<String>,
    footsteps: Vec<Noise<String>>,
    walled: bool,
}

impl Perception<String> for Moment {
    fn ear(&self) -> Vec3 {
        Vec3::ZERO
    }

    fn glances(&self) -> &[(String, Glance)] {
        &self.glances
    }

    fn is_present(&self, target: &String) -> bool {
        !self.absent.contains(target)
    }

    fn footsteps(&self) -> &[Noise<String>] {
        &self.footsteps
    }

    fn is_behind_wall(&self, _: &Noise<String>) -> bool {
        self.walled
    }

    fn loudness(&self, _: &Noise<String>) -> Option<(f32, Seconds)> {
        None
    }
}

#[derive(Debug, Clone)]
enum Action {
    Advance(Delta, Moment),
    Sound(Noise<String>),
    RaiseAlert(Vec3),
    Retune(Box<Tuning>),
    Forget,
}

fn noise() -> impl Strategy<Value = Noise<String>> {
    (place(8.0), number(15.0)).prop_map(|(location, radius)| Noise {
        location,
        radius,
        source: TARGETS[0].into(),
    })
}

fn moment() -> impl Strategy<Value = Moment> {
    let seen =
        (0.001..4.0, place(9.0)).prop_map(|(rate, position)| Glance::Seen { rate, position });
    let glance = prop_oneof![4 => seen, 3 => Just(Glance::Unseen), 2 => Just(Glance::Skipped)];
    let fates = prop::array::uniform3(prop::option::weighted(0.95, glance));
    (fates, prop::option::weighted(0.1, noise()), any::<bool>()).prop_map(
        |(fates, step, walled)| {
            let mut moment = Moment {
                footsteps: step.into_iter().collect(),
                walled,
                ..Moment::default()
            };
            for (target, fate) in TARGETS.into_iter().zip(fates) {
                match fate {
                    Some(glance) => moment.glances.push((target.into(), glance)),
                    None => moment.absent.push(target.into()),
                }
            }
            moment
        },
    )
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        40 => (number(0.1), moment()).prop_map(|(delta, moment)| Action::Advance(delta, moment)),
        3 => noise().prop_map(Action::Sound),
        1 => place(9.0).prop_map(Action::RaiseAlert),
        1 => tuning().prop_map(|tuning| Action::Retune(tuning.into())),
        1 => Just(Action::Forget),
    ];
    prop::collection::vec(action, 1..80)
}

fn apply(mind: &mut Mind<String>, tuning: &mut Tuning, action: &Action) -> Vec<Event<String>> {
    let mut events = Vec::new();
    let emit = |event| events.push(event);
    match action {
        Action::Advance(delta, moment) => mind.advance(tuning, *delta, moment, emit),
        Action::Sound(noise) => mind.expect_noise(noise.clone()),
        Action::RaiseAlert(location) => mind.raise_alert(tuning, *location, emit),
        Action::Retune(new) => *tuning = **new,
        Action::Forget => mind.forget_all(emit),
    }
    events
}

fn snapshot_after(mut tuning: Tuning, actions: &[Action]) -> Vec<u8> {
    let mut mind = Mind::default();
    for action in actions {
        apply(&mut mind, &mut tuning, action);
    }
    encode(Kind::GuardVision, &mind)
}

fn restore(bytes: &[u8]) -> Result<Mind<String>, Refusal> {
    decode(Kind::GuardVision, bytes)
}

/// Gives changed bytes a good checksum, as a hostile sender would.
fn reseal(bytes: &mut [u8]) {
    let (content, checksum) = bytes.split_at_mut(bytes.len() - 4);
    checksum.copy_from_slice(&crc32fast::hash(content).to_le_bytes());
}

fn is_sound(mind: &Mind<String>) -> bool {
    mind.targets()
        .all(|target| (0.0..=1.0).contains(&mind.awareness_of(target)))
        && (0.0..=1.0).contains(&mind.awareness.get())
        && mind.last_seen_position.is_finite()
        && mind.interest_position().is_finite()
}

fn seen_at(rate: f64) -> Moment {
    let glance = Glance::Seen {
        rate,
        position: Vec3::NEG_Z,
    };
    Moment {
        glances: vec![(TARGETS[0].into(), glance)],
        ..Moment::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn meters_stay_in_range_and_signals_pair_up(mut tuning in tuning(), actions in actions()) {
        let mut mind = Mind::default();
        let (mut seen, mut spotted, mut level) = (HashSet::new(), HashSet::new(), AlertLevel::Calm);
        for action in actions.iter().chain([&Action::Forget]) {
            for event in apply(&mut mind, &mut tuning, action) {
                let is_in_order = match event.clone() {
                    Event::SightGained(target) => seen.insert(target),
                    Event::SightLost(target) => seen.remove(&target),
                    Event::Spotted(target) => seen.contains(&target) && spotted.insert(target),
                    Event::Lost(target) => !seen.contains(&target) && spotted.remove(&target),
                    Event::AlertChanged(new) => std::mem::replace(&mut level, new) != new,
                    Event::NoiseHeard(..) => true,
                };
                prop_assert!(is_in_order, "{event:?}");
            }
            prop_assert!(is_sound(&mind), "{mind:?}");
            prop_assert_eq!(&seen, &mind.visible_targets().cloned().collect());
            prop_assert_eq!(level, mind.alert_level());
            prop_assert_eq!(level == AlertLevel::Spotted, !spotted.is_empty());
        }
        prop_assert!(seen.is_empty() && spotted.is_empty() && mind.is_at_rest());
    }

    /// The sweep skips such a guard, which is right only if this holds.
    #[test]
    fn an_empty_tick_changes_nothing_at_rest(mut tuning in tuning(), actions in actions()) {
        let mut mind = Mind::default();
        let empty = Action::Advance(Delta::new(0.3).unwrap(), Moment::default());
        for action in actions.iter().flat_map(|action| [action, &empty, &empty]) {
            apply(&mut mind, &mut tuning, action);
            if mind.is_at_rest() {
                let mut later = mind.clone();
                prop_assert_eq!(apply(&mut later, &mut tuning, &empty), []);
                prop_assert_eq!(&later, &mind);
            }
        }
    }

    #[test]
    fn spotting_takes_its_time_to_the_tick(hz in 10u32..500, ticks in 1u32..600, rate in 0.1..4.0) {
        let mut tuning = Tuning::default();
        tuning.time_to_spot_player = Seconds::new(f64::from(ticks) / f64::from(hz) * rate).unwrap();
        let tick = Action::Advance(Delta::new(f64::from(hz).recip()).unwrap(), seen_at(rate));
        let (mut mind, spotted) = (Mind::default(), Event::Spotted(TARGETS[0].to_owned()));
        let when = (1..1000).find(|_| apply(&mut mind, &mut tuning, &tick).contains(&spotted));
        prop_assert_eq!(when, Some(ticks));
    }

    #[test]
    fn every_state_survives_a_snapshot(mut tuning in tuning(), actions in actions()) {
        let mut mind = Mind::default();
        for action in &actions {
            apply(&mut mind, &mut tuning, action);
            prop_assert_eq!(restore(&encode(Kind::GuardVision, &mind)), Ok(mind.clone()));
        }
    }

    #[test]
    fn a_cut_or_flipped_snapshot_is_refused(tuning in tuning(), actions in actions(), bit in 0u8..8) {
        let bytes = snapshot_after(tuning, &actions);
        for index in 0..bytes.len() {
            prop_assert!(restore(&bytes[..index]).is_err());
            let mut flipped = bytes.clone();
            flipped[index] ^= 1u8 << bit;
            prop_assert!(restore(&flipped).is_err());
        }
    }

    #[test]
    fn a_forged_snapshot_is_refused_or_harmless(
        mut tuning in tuning(),
        actions in actions(),
        forgery in prop_oneof![Just(vec![0xff; 8]), prop::collection::vec(any::<u8>(), 1..8)],
    ) {
        let bytes = snapshot_after(tuning, &actions);
        let tick = Action::Advance(Delta::new(0.1).unwrap(), seen_at(1.0));
        for start in 8..bytes.len() - 4 - forgery.len() {
            let mut forged = bytes.clone();
            forged[start..][..forgery.len()].copy_from_slice(&forgery);
            reseal(&mut forged);
            if let Ok(mut mind) = restore(&forged) {
                prop_assert!(is_sound(&mind), "{mind:?}");
                apply(&mut mind, &mut tuning, &tick);
                prop_assert!(restore(&encode(Kind::GuardVision, &mind)).is_ok(), "{mind:?}");
            }
        }
    }
}

#[test]
fn a_snapshot_with_nan_or_of_another_class_names_the_cause() {
    let mut mind = Mind::<String>::default();
    let other = restore(&encode(Kind::ArcJumpMover, &mind));
    assert!(matches!(other, Err(Refusal::OtherClass { .. })));
    mind.last_seen_position = Vec3::NAN;
    let with_nan = restore(&encode(Kind::GuardVision, &mind));
    assert_eq!(with_nan, Err(Refusal::BadValue("last seen position")));
}
