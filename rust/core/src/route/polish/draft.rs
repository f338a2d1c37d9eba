//! A route that is being improved, and trying a change to it.

use crate::moves::{Move, Visit, Wait, Walk};
use crate::rollout::{Rollout, Runner, Spot};

/// Moves that get the player from a start to a mark.
pub(super) struct Draft<'a, 'b> {
    pub rollout: &'a mut Rollout<'b>,
    pub start: &'a Runner,
    pub mark: usize,
    /// The player has to live through the last move, since the route goes on from there.
    pub goes_on: bool,
    pub moves: Vec<Move>,
}

impl Draft<'_, '_> {
    /// Leaves out any moves after the one that reaches the mark.
    pub fn check(&mut self) -> Result<(), glam::Vec3> {
        let moves = self.moves.clone();
        let (count, _) = self.arrival(self.start.clone(), &moves)?;
        self.moves.truncate(count);
        Ok(())
    }

    /// How many of `moves` it takes to reach the mark, and the tick at which it does.
    pub fn arrival(
        &mut self,
        mut runner: Runner,
        moves: &[Move],
    ) -> Result<(usize, u32), glam::Vec3> {
        self.rollout.reached.clear();
        for (index, step) in moves.iter().enumerate() {
            let goes_on = self.goes_on;
            let made = step.make_while(self.rollout, &mut runner, |rollout, _, _| {
                goes_on || rollout.reached.is_empty()
            });
            match (made, self.rollout.reached.is_empty()) {
                (Err(_), _) => break,
                (Ok(()), false) if !Wait::has_grace(self.rollout, &runner) => break,
                (Ok(()), false) => return Ok((index + 1, runner.tick())),
                (Ok(()), true) => {}
            }
        }
        Err(runner.feet())
    }

    /// The runner before each move, and after the last.
    pub fn stations(&mut self, mut runner: Runner, from: usize) -> Vec<Runner> {
        let mut stations = vec![runner.clone()];
        for step in &self.moves[from..] {
            // A move that reaches a goal may end badly afterwards.
            _ = step.make(self.rollout, &mut runner);
            stations.push(runner.clone());
        }
        stations
    }

    /// Takes `moves` in place of those from `index` on, if they arrive from `station` by `deadline`.
    pub fn replace(
        &mut self,
        index: usize,
        station: &Runner,
        moves: Vec<Move>,
        deadline: u32,
    ) -> Option<u32> {
        let (count, tick) = self
            .arrival(station.clone(), &moves)
            .ok()
            .filter(|it| it.1 <= deadline)?;
        self.moves.splice(index.., moves.into_iter().take(count));
        Some(tick)
    }

    /// With a last move that takes the real mover well into the mark, wherever it really is by then.
    pub fn finished(mut self) -> Vec<Move> {
        let (level, end) = (
            self.rollout.level,
            self.stations(self.start.clone(), 0).pop(),
        );
        let (now, gait) = (
            &end.as_ref().unwrap_or(self.start).reading,
            self.moves
                .last()
                .map_or(level.profile.fastest_gait(), Move::gait),
        );
        let last = match self.goes_on {
            true => Some(Move::Visit(Visit::to(level, self.mark, gait))),
            false => (level.aim_for_mark(self.mark, now.feet, now.tick)).map(|it| {
                Move::Walk(Walk {
                    to: Spot::fixed(it),
                    gait,
                    stops: true,
                })
            }),
        };
        self.moves.extend(last);
        self.moves
    }
}
