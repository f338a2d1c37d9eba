//! What a guard makes of the noises of one tick.

use super::hearing::FOOTSTEP_INTERVAL;
use super::{AlertLevel, Event, Mind, Perception, Tuning};
use crate::bounded::Bounded;
use crate::time::count_down;

impl<K: Clone + PartialEq> Mind<K> {
    pub(super) fn listen(
        &mut self,
        tuning: &Tuning,
        delta: f64,
        perception: &impl Perception<K>,
        emit: &mut impl FnMut(Event<K>),
    ) {
        self.attention.pass_time(delta);
        self.footstep_wait = count_down(self.footstep_wait, delta);
        let footsteps = match self.footstep_wait {
            0.0 => perception.footsteps(),
            _ => &[],
        };
        let (ear, scale) = (perception.ear(), tuning.hearing_scale.as_f32());
        if footsteps.iter().any(|step| step.reaches(ear, scale)) {
            self.footstep_wait = FOOTSTEP_INTERVAL;
        }
        for noise in footsteps.iter().chain(&self.pending) {
            let draws_interest = match perception.loudness(noise) {
                Some((0.0, _)) => continue,
                Some((loudness, hold)) => self.attention.turns_to(loudness, hold.get()),
                None if noise.is_heard(tuning, ear, |it| perception.is_behind_wall(it)) => true,
                None => continue,
            };
            self.alert.suspect(tuning.search_time.get());
            if draws_interest && self.alert.level != AlertLevel::Spotted {
                self.alert.interest = noise.location;
            }
            emit(Event::NoiseHeard(noise.location, noise.source.clone()));
        }
        self.pending.clear();
    }
}
