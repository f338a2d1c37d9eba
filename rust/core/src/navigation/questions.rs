//! What a script or the editor may ask of a mover's ways. Points are global.

use glam::Vec3;

use super::agent::Agent;
use super::atlas::{Atlas, Chart};
use super::search::{Preferences, Query, find_way, flood, seconds};
use crate::rollout::across;

/// A mover in the air is asked about as if it had come down, from up to this many metres.
const HIGHEST: f32 = 50.0;

pub struct Asker<'a> {
    pub atlas: &'a Atlas,
    pub agent: &'a Agent,
    pub layers: u32,
    pub preferences: Preferences,
    /// Of its walk.
    pub speed: f32,
}

pub struct Answer {
    /// As far as the mover can get.
    pub points: Vec<Vec3>,
    /// `None` if that is not near enough.
    pub seconds: Option<f32>,
}

impl Asker<'_> {
    pub fn way(&self, feet: Vec3, goal: Vec3, near_enough: f32) -> Answer {
        let (upright, (chart, query)) = (self.agent.upright, self.query(feet, goal, near_enough));
        let Some(way) = find_way(&chart, query) else {
            let seconds = self
                .is_open(query)
                .then(|| feet.distance(goal) / query.speed);
            return Answer {
                points: vec![goal],
                seconds,
            };
        };
        let points = way.legs.iter().flat_map(|it| it.points());
        let is_there = self.agent.distance(query.from, query.goal) <= near_enough;
        Answer {
            points: points.map(|it| upright.outward(it)).collect(),
            seconds: is_there.then_some(0.0).or(way
                .arrives
                .then(|| seconds(&way.legs, query.from, query.speed))),
        }
    }

    /// The triangles of all the floor that it can get to.
    pub fn reach(&self, feet: Vec3) -> Vec<[Vec3; 3]> {
        let ((chart, query), mut triangles) = (self.query(feet, feet, 0.0), Vec::new());
        for id in flood(&chart, query) {
            let corners = &chart.mesh.sheet(id.tile).polygons[id.index].corners;
            let fan = corners[1..].windows(2).map(|it| [corners[0], it[0], it[1]]);
            triangles.extend(fan.map(|it| it.map(|corner| self.agent.upright.outward(corner))));
        }
        triangles
    }

    fn query(&self, feet: Vec3, goal: Vec3, near_enough: f32) -> (Chart<'_>, Query<'_>) {
        let [mut from, goal] = [feet, goal].map(|it| self.agent.upright.inward(it));
        if self
            .atlas
            .chart_at(self.agent, self.layers, from)
            .mesh
            .underfoot(from, 1.0)
            .is_none()
        {
            from = self
                .atlas
                .terrain
                .ray(from + Vec3::Y / 2.0, from - Vec3::Y * HIGHEST)
                .unwrap_or(from);
        }
        let (speed, preferences) = (self.speed.max(0.01), self.preferences);
        let query = Query {
            from,
            goal,
            near_enough,
            speed,
            preferences,
            setbacks: &[],
        };
        (self.atlas.chart_at(self.agent, self.layers, from), query)
    }

    /// With no mesh: whether there is floor all along the straight line, and no wall.
    fn is_open(&self, query: Query) -> bool {
        const PACE: f32 = 0.4;
        const MOST_PACES: f32 = 1000.0;
        let (terrain, line) = (&self.atlas.terrain, across(query.goal - query.from));
        let (paces, knee) = (
            (line.length() / PACE).ceil(),
            Vec3::Y * self.agent.profile.height / 3.0,
        );
        let pace = |at: Vec3, _| {
            terrain
                .floor_at(at + line / paces)
                .filter(|&it| terrain.ray(at + knee, it + knee).is_none())
        };
        let end = (0..paces.min(MOST_PACES) as u32).try_fold(query.from, pace);
        end.is_some_and(|it| self.agent.distance(it, query.goal) <= query.near_enough)
    }
}
