//! One guard's look at one target, through walls, cover and darkness.

use glam::Vec3;
use godot::prelude::*;
use lightfoot_core::stealth::{Eye, Sight, Surroundings, Verdict, look};

use super::observer::Observer;
use super::places::Lights;
use super::places::covers::{self, Covers};
use super::rays::{Hit, Line, Rays};
use super::targets::{Target, Targets};
use crate::ffi::Direct;

pub(crate) struct Look<'a> {
    pub observer: &'a Observer,
    pub eye: &'a Eye,
    pub target: usize,
    pub spotted: bool,
    /// Whether the guard saw it on its last look.
    pub was_seen: bool,
    /// Needed only for a target that is spotted and was not seen.
    pub last_seen: Option<Vec3>,
    pub max_rays: usize,
}

pub(crate) struct Looked {
    pub sight: Sight,
    pub rays: usize,
    pub first_hit: Option<Hit>,
    /// Whether it would be seen but for cover or smoke.
    pub is_covered: bool,
}

impl<'a> Look<'a> {
    /// At the first target, which the guard knows nothing of.
    pub fn first(observer: &'a Observer, eye: &'a Eye) -> Self {
        Self {
            observer,
            eye,
            target: 0,
            spotted: false,
            was_seen: false,
            last_seen: None,
            max_rays: usize::MAX,
        }
    }

    pub(super) fn cast(
        &self,
        targets: &Targets,
        rays: &mut Rays,
        lights: &mut Lights,
        covers: &Covers,
    ) -> Looked {
        let sight_target = targets.sight_target(self.target);
        let mut view = RaySurroundings {
            rays,
            lights,
            covers,
            asked: self,
            target: &targets.list[self.target],
            points: sight_target.points,
            rays_cast: 0,
            first_hit: None,
            hidden_by: None,
        };
        let sight = look(
            &self.observer.settings.tuning,
            &self.observer.cone,
            self.eye,
            &sight_target,
            self.spotted,
            self.max_rays,
            &mut view,
        );
        let cover = view.hidden_by.map(|node| Hit { node: Some(node) });
        Looked {
            sight,
            rays: view.rays_cast,
            is_covered: cover.is_some() && sight.verdict == Verdict::Blocked,
            first_hit: cover.or(view.first_hit),
        }
    }

    /// A bare point stands for any target, so no target is in its way.
    fn is_stood_for(&self, target: &Target, body: &Direct<Node>) -> bool {
        target.id.is_none() && self.observer.is_target(body)
    }
}

struct RaySurroundings<'a> {
    rays: &'a mut Rays,
    lights: &'a mut Lights,
    covers: &'a Covers,
    asked: &'a Look<'a>,
    target: &'a Target,
    points: &'a [Vec3],
    rays_cast: usize,
    first_hit: Option<Hit>,
    hidden_by: Option<InstanceId>,
}

impl RaySurroundings<'_> {
    /// What the covers that the target is in leave of the fill rate.
    fn visibility(&mut self) -> f64 {
        let (asked, target) = (self.asked, self.target);
        let rise = self.points.iter().sum::<Vec3>() / self.points.len() as f32 - target.position;
        let mut holding = |origin: Vec3| self.covers.holding(self.rays, origin, origin + rise);
        let mut visibility = 1.0;
        for found in target.covers.get_or_init(|| holding(target.position)) {
            let was_in_it = |place| holding(place).iter().any(|it| it.node == found.node);
            let saw_enter =
                || asked.spotted && (asked.was_seen || asked.last_seen.is_some_and(was_in_it));
            visibility *= found.cover.visibility(target.is_crouching, saw_enter);
            if visibility == 0.0 {
                self.hidden_by = Some(found.node);
                break;
            }
        }
        visibility
    }
}

impl Surroundings for RaySurroundings<'_> {
    fn is_blocked(&mut self, eye: Vec3, point: Vec3) -> bool {
        let (asked, target) = (self.asked, self.target);
        let line = Line {
            // Of several points, some may be hidden.
            is_likely_clear: asked.was_seen && self.points.len() == 1,
            ..asked.observer.line(eye, point, target.bodies.as_deref())
        };
        let hit = (self.rays).first_hit(&line, |body| asked.is_stood_for(target, body));
        self.rays_cast += 1;
        let blocked = hit.is_some();
        self.first_hit = self.first_hit.take().or(hit);
        blocked
    }

    fn light_level(&mut self) -> f32 {
        let (asked, target) = (self.asked, self.target);
        *target.light_level.get_or_init(|| {
            let is_ignored = |body: &Direct<Node>| asked.is_stood_for(target, body);
            self.lights
                .level(self.rays, self.points, target.bodies.as_deref(), is_ignored)
        })
    }

    fn distance_rate(&mut self, depth: f32) -> f32 {
        self.asked.observer.settings.rate_at(depth).unwrap_or(1.0)
    }

    fn exposure(&mut self, eye: Vec3, point: Vec3) -> f64 {
        if !covers::any() {
            return 1.0;
        }
        let visibility = self.visibility();
        if visibility > 0.0
            && let Some((smoke, _)) = self.covers.smoke_on(self.rays, eye, point)
        {
            self.hidden_by = Some(smoke);
            return 0.0;
        }
        visibility
    }
}
