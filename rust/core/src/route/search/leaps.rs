//! A jump in the search: when it takes off, where it forks, and what to try when it fails.

use super::Search;
use super::aiming::Viewpoint;
use super::attempt::{Intent, Outcome};
use super::claims::Deed;
use super::forks::{self, Moment};
use super::places::{Outlook, PlaceId};
use super::walker::Walker;
use super::walks::{STOPPED_TICKS, neighbour};
use crate::bounded::Bounded;
use crate::route::course::{Mishap, Runner};
use crate::route::level::Level;
use crate::route::moves::{Act, Aim, Button, Cue, EARLINESS, Leap, Move, RELEASE_TICKS};
use crate::route::reading::{Reading, Support};
use crate::route::space::{across, sector};

/// Seconds for which blind jumps leave the way to aimed ones.
const BLIND_PAUSE: f32 = 1.2;
/// A blind jump takes off after this many metres, if it has met nothing by then.
const BLIND_RUN_UP: f32 = 1.0;
/// A run-up that a hazard ends takes off this many seconds sooner the next time.
const SOONER: f32 = 0.08;
/// A flight looks about this often, in seconds.
const LOOK_TIME: f32 = 0.25;
/// A flight that is this many metres below its start is a fall, of which one for each cell is enough.
const FALL_DEPTH: f32 = 0.6;
/// A flight that bounces within this many metres of its target was aimed at a spring.
const SPRING_SIZE: f32 = 2.0;
const MOST_ACTS: usize = 32;
/// Forks of aimed jumps are not thinned out until they have this many acts.
const FREE_ACTS: usize = 3;

impl<L: Level> Search<'_, L> {
    /// Jumps that aim at nothing. They find what rays do not, such as a shaft for wall jumps.
    pub(super) fn add_blind_leaps(&mut self, id: PlaceId, sector: u8, cue: Cue) {
        let (place, profile, now) = (&self.places[id], self.course.profile(), self.course.tick());
        let deed = Deed::BlindJump(sector, self.places.regions.of(id), place.support);
        if !self.claims.claim(deed, place.spot, now, 0) {
            return;
        }
        let (cue, due) = match place.support {
            Support::Ground => (cue, now + profile.ticks(BLIND_PAUSE)),
            Support::Grip | Support::Water => (Cue::Tick(0), now),
        };
        let jump = (profile.can_jump || place.support != Support::Ground).then_some(Button::Jump);
        for button in jump
            .into_iter()
            .chain(profile.buttons.iter().copied().map(Button::Ability))
        {
            let aim = Aim::Heading(neighbour(sector).normalize());
            let leap = Leap::new(aim, profile.fastest_gait(), cue, Some(button));
            (self.places).add_attempt(id, Intent::First(Box::new(Move::Leap(leap))), due);
        }
    }

    /// One step of a leap whose cue is open. If that step would be one too many, it jumps instead.
    pub(super) fn run_up(&mut self, mut walker: Walker<L::Saved>) {
        if walker.halted >= STOPPED_TICKS || self.is_time_to_jump(&walker) {
            return self.jump_now(walker);
        }
        let earlier = walker.clone();
        let result = walker.run.advance(self.course);
        match result {
            Ok(_) if walker.run.reading().support.is_none() => {
                let coyote = self.course.profile().coyote_ticks();
                if coyote > 0 && self.falls_short(&earlier, true) == Some(true) {
                    let mut late = self.fork(&walker);
                    set_cue(&mut late, earlier.run.ticks + coyote);
                    self.walkers.push(late);
                }
                self.jump_now(earlier);
            }
            Err(Mishap::Killed) => {
                let tick = walker.run.ticks.saturating_sub(self.course.ticks(SOONER));
                self.add_variant(&walker, |leap| leap.cue = Cue::Tick(tick));
                self.finish(walker, Outcome::Lost);
            }
            _ => self.follow_up(walker, &earlier.run.runner, result),
        }
    }

    /// After a step that a leap has ended in the air.
    pub(super) fn fly_on(&mut self, mut walker: Walker<L::Saved>, before: &Runner<L::Saved>) {
        let (Some(leap), Some(elapsed)) = (walker.run.plan.leap(), walker.run.since_cue()) else {
            return self.walkers.push(walker);
        };
        let last = leap.acts.last().copied();
        if last.is_some_and(|act| act.delay >= elapsed) {
            return self.walkers.push(walker);
        }
        let (aim, now) = (leap.aim_at(elapsed), walker.run.reading());
        let since_act = elapsed - last.map_or(0, |act| act.delay);
        let is_look_due = since_act.is_multiple_of(self.course.ticks(LOOK_TIME));
        if forks::is_failed_wall_jump(last, since_act, now)
            || self.is_hopeless(&walker, aim, before.reading())
        {
            return self.fail(walker, Mishap::Lost);
        }

        let moment = Moment {
            profile: self.course.profile(),
            leap,
            before: before.reading(),
            now,
            since_act,
            is_look_due,
            level: match aim {
                Aim::Spot(spot) => self.course.level.locate(spot).y,
                Aim::Heading(_) => walker.start.reading().feet.y,
            },
        };
        if let (Aim::Spot(spot), true) = (aim, moment.is_bounce()) {
            let spring = self.course.level.locate(spot);
            if across(spring - now.feet).length() < SPRING_SIZE {
                // It flies on, and aims anew at its peak.
                let heading = across(spring - walker.start.reading().feet).normalize_or_zero();
                add_act(&mut walker, 0, None, Some(Aim::Heading(heading)));
                return self.walkers.push(walker);
            }
        }
        let (mut presses, is_peak) = (Vec::new(), moment.is_peak());
        if leap.acts.len() < MOST_ACTS && self.falls_short(&walker, false) != Some(false) {
            presses = moment.presses();
        }
        for (button, new_aim) in presses {
            let is_free =
                matches!(aim, Aim::Spot(_)) && leap.acts.len() < FREE_ACTS && new_aim.is_none();
            let (region, left) = (self.places.regions.of(walker.source), now.air_jumps_left);
            let deed = match new_aim {
                Some(Aim::Heading(stick)) => {
                    Deed::WallJump(sector(stick), region, sector(now.wall), left)
                }
                _ => Deed::Press(sector(now.velocity), region, button, left),
            };
            if is_free || self.claim(&walker, deed) {
                self.fork_with(&walker, RELEASE_TICKS, Some(button), new_aim);
            }
        }
        let is_sinking = now.velocity.y < 0.0 && is_look_due;
        if matches!(aim, Aim::Heading(_)) && (is_peak || is_sinking) {
            self.aim_in_flight(&walker);
        }
        self.walkers.push(walker);
    }

    /// Adds the variants that the end of a first leap suggests.
    pub(super) fn learn_from(
        &mut self,
        walker: &Walker<L::Saved>,
        mishap: Option<&Mishap<L::Saved>>,
    ) {
        let (Some(leap), Some(_)) = (walker.run.plan.leap(), walker.run.since_cue()) else {
            return;
        };
        let (profile, start, end) = (
            self.course.profile(),
            walker.start.reading(),
            walker.run.reading(),
        );
        let is_aloft = matches!(mishap, Some(Mishap::Killed)) && end.feet.y > start.feet.y + 0.1;
        let is_jump = leap
            .acts
            .first()
            .is_some_and(|act| act.button == Some(Button::Jump));
        let can_hop = is_jump && profile.tuning.jump.release_factor.get() < 1.0;
        let half_rise = profile.ticks(profile.jump_speed() / profile.gravity() / 2.0);

        let mut pace = None;
        if let Aim::Spot(spot) = leap.aim {
            let [aimed, flown] =
                [self.course.level.locate(spot), end.feet].map(|it| across(it - start.feet));
            let is_over = flown.dot(aimed.normalize_or_zero()) > aimed.length() + profile.radius;
            pace = is_over.then(|| aimed.length() / flown.length());
        }
        if can_hop && (is_aloft || walker.hit_ceiling && mishap.is_some()) {
            for ticks in [RELEASE_TICKS, half_rise] {
                self.add_variant(walker, |leap| leap.hold = Some(ticks));
            }
        }
        for share in pace.into_iter().flat_map(|pace| [pace, pace * pace]) {
            self.add_variant(walker, |leap| leap.pace = share);
        }
    }

    fn add_variant(&mut self, walker: &Walker<L::Saved>, change: impl FnOnce(&mut Leap)) {
        let attempt = &self.places[walker.source].attempts[walker.attempt];
        if let (Intent::First(plan), false) = (&attempt.intent, walker.is_fork || walker.is_retry)
            && let Some(mut leap) = plan.leap().cloned()
        {
            change(&mut leap);
            let intent = Intent::Variant(Box::new(Move::Leap(leap)));
            (self.places).add_attempt(walker.source, intent, self.course.tick());
        }
    }

    /// An aimed jump takes off where its natural arc ends on the target.
    fn is_time_to_jump(&self, walker: &Walker<L::Saved>) -> bool {
        let (level, profile, now) = (
            &self.course.level,
            self.course.profile(),
            walker.run.reading(),
        );
        let Some(leap) = walker.run.plan.leap() else {
            return true;
        };
        let Aim::Spot(spot) = leap.aim else {
            return level.locate(walker.start.reading().spot).distance(now.feet) > BLIND_RUN_UP;
        };
        let offset = level.locate(spot) - level.locate(now.spot);
        let (direction, distance) = across(offset).normalize_and_length();
        let air_jumps = profile.usable_air_jumps(now.air_jumps_left);
        let seconds = profile
            .arc_to(offset.y, profile.jump_speed(), air_jumps)
            .seconds;
        let range = now.velocity.dot(direction) * seconds * EARLINESS;
        // A hop's arc is shorter than that.
        distance
            <= if leap.hold.is_some() {
                profile.radius
            } else {
                range.max(profile.radius)
            }
    }

    fn jump_now(&mut self, mut walker: Walker<L::Saved>) {
        let tick = walker.run.ticks;
        set_cue(&mut walker, tick);
        self.advance(walker);
    }

    /// Whether a leap's present arc, or else that of a jump from here, is too low or too short for
    /// its target. `None` if it has none.
    fn falls_short(&self, walker: &Walker<L::Saved>, if_it_jumps: bool) -> Option<bool> {
        let (profile, now, leap) = (
            self.course.profile(),
            walker.run.reading(),
            walker.run.plan.leap()?,
        );
        let Aim::Spot(spot) = leap.aim_at(walker.run.since_cue().unwrap_or(0)) else {
            return None;
        };
        let offset = self.course.level.locate(spot) - now.feet;
        let rise = if if_it_jumps {
            profile.jump_speed()
        } else {
            now.velocity.y
        };
        let arc = profile.arc_to(offset.y, rise, 0);
        let speed = now.velocity.dot(across(offset).normalize_or_zero());
        Some(
            !arc.is_high_enough
                || speed * arc.seconds < across(offset).length() - profile.radius / 2.0,
        )
    }

    /// It has sunk past its target, or falls where another has fallen.
    fn is_hopeless(&mut self, walker: &Walker<L::Saved>, aim: Aim, before: &Reading) -> bool {
        let (now, reach) = (walker.run.reading(), self.course.profile().height + 1.0);
        if now.velocity.y >= 0.0 {
            return false;
        }
        match aim {
            Aim::Spot(spot) => now.feet.y < self.course.level.locate(spot).y - reach,
            Aim::Heading(stick) => {
                let deed = Deed::Fall(sector(stick), self.places.regions.of(walker.source));
                let is_low = now.feet.y < walker.start.reading().feet.y - FALL_DEPTH;
                // Its own claim on a cell must not stop it, and a glide is no fall.
                let is_new_cell = deed.cell(before.spot).y != deed.cell(now.spot).y;
                let is_falling = now.velocity.y < before.velocity.y;
                is_low && is_new_cell && is_falling && !self.claim(walker, deed)
            }
        }
    }

    /// A retry is made because things have changed, so older claims do not bind it.
    fn claim(&mut self, walker: &Walker<L::Saved>, deed: Deed) -> bool {
        let void_before = if walker.is_retry {
            walker.start_tick
        } else {
            0
        };
        (self.claims).claim(
            deed,
            walker.run.reading().spot,
            self.course.tick(),
            void_before,
        )
    }

    /// Forks a flight that aims at nothing towards any new floor in its range.
    fn aim_in_flight(&mut self, walker: &Walker<L::Saved>) {
        let (profile, now) = (self.course.profile(), walker.run.reading());
        let start = walker.start.reading().feet;
        // Near its start, a jump from there is aimed better.
        let plain = profile.highest_aim(profile.jump_speed(), 0) - profile.height;
        let has_gained =
            now.feet.y - start.y > plain.max(1.0) || walker.run.plan.presses().count() > 1;
        if !has_gained && now.feet.distance(start) < 4.0 {
            return;
        }
        let view = Viewpoint {
            source: walker.source,
            spot: now.spot,
            rise: now.velocity.y,
            air_jumps: profile.usable_air_jumps(now.air_jumps_left),
            outlook: Outlook::AllRound,
        };
        for target in self.targets(&view) {
            self.fork_with(walker, 0, None, Some(Aim::Spot(target.spot)));
        }
    }

    fn fork(&mut self, walker: &Walker<L::Saved>) -> Walker<L::Saved> {
        self.places[walker.source].attempts[walker.attempt].walkers += 1;
        Walker {
            is_fork: true,
            ..walker.clone()
        }
    }

    fn fork_with(
        &mut self,
        walker: &Walker<L::Saved>,
        lead: u32,
        button: Option<Button>,
        aim: Option<Aim>,
    ) {
        let mut fork = self.fork(walker);
        add_act(&mut fork, lead, button, aim);
        self.walkers.push(fork);
    }
}

/// The act comes `lead` steps after the next one.
fn add_act<S: Clone>(walker: &mut Walker<S>, lead: u32, button: Option<Button>, aim: Option<Aim>) {
    let delay = walker.run.since_cue().unwrap_or(0) + lead;
    if let Some(leap) = walker.run.leap_mut() {
        leap.acts.push(Act { delay, button, aim });
    }
}

fn set_cue<S: Clone>(walker: &mut Walker<S>, tick: u32) {
    if let Some(leap) = walker.run.leap_mut() {
        leap.cue = Cue::Tick(tick);
    }
}
