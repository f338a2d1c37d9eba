//! From a request to routes that have been replayed.

use glam::Vec3;

use super::course::{Ban, Budget, Course, Limit, Rules, Setback};
use super::level::{Level, Problem};
use super::moves::Passage;
use super::polish::{Rehearsal, Tick, Timing, rehearse, straighten};
use super::search::survey;
use super::space::Spot;

/// How often a search begins again, after routes that did not hold.
const MOST_ROUNDS: usize = 6;

/// Loads a level, as often as it is asked to.
pub trait Stage {
    type Level: Level;
    /// What it keeps of a route that has arrived.
    type Replay;

    /// Plays `prefix` in a new load, as the player, and then takes the mover over.
    fn open(&mut self, prefix: &[Tick]) -> impl Future<Output = Result<Self::Level, Problem>>;

    /// Plays `track` in a new load, with all of the game running.
    fn replay(
        &mut self,
        track: &[Tick],
        goal: usize,
    ) -> impl Future<Output = Result<Result<Self::Replay, Rejection>, Problem>>;

    /// Says why a route that held in one load has failed at `place` in another.
    fn explain(&self, place: Vec3) -> Rejection;
}

#[derive(Debug, Clone)]
pub struct Rejection {
    pub place: Vec3,
    pub reason: String,
    /// `None` if the level does not repeat itself, so that no other route would do better.
    pub remedy: Option<Remedy>,
    /// The player lost the game on the way, as by being caught.
    pub is_defeat: bool,
}

/// What the next search is to do differently.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Remedy {
    AvoidPlace,
    StayUnseen,
}

/// Goals are numbered: first those to go by, in their order, and then those to find a route to.
#[derive(Debug, Clone)]
pub struct Request {
    pub vias: usize,
    pub goals: usize,
    pub unseen: bool,
    pub traps: bool,
    /// In seconds, as the times below.
    pub min_slack: f32,
    pub time_limit: f32,
    pub patience: f32,
    pub step_limit: u64,
}

pub struct Findings<R> {
    /// For the goals that are no vias.
    pub goals: Vec<GoalResult<R>>,
    pub traps: Vec<Vec3>,
    pub floor: Vec<Vec3>,
    pub steps: u64,
    /// What cut any of the searches short.
    pub limit: Option<Limit>,
}

pub struct GoalResult<R> {
    pub verdict: Verdict<R>,
    /// The goal that the verdict and `closest` are about: its own, or a via that was not reached.
    pub about: usize,
    pub closest: Vec3,
}

pub enum Verdict<R> {
    Found(Proof<R>),
    NotFound,
    /// Every route that was found had a press with too narrow a window. This is the last of them.
    TooTight(Timing),
    CutShort(Limit),
    /// Routes were found, and did not hold.
    Unproven(Rejection),
    /// The player lost the game on the last route that was found, and no other is left to try.
    Defeated(Rejection),
}

pub struct Proof<R> {
    pub replay: R,
    pub track: Vec<Tick>,
    pub tightest: Option<Timing>,
}

struct Finder<'a, S: Stage> {
    stage: &'a mut S,
    request: &'a Request,
    /// The route through the vias so far.
    prefix: Vec<Tick>,
    tightest: Option<Timing>,
    bans: Vec<Ban>,
    stays_unseen: bool,
    findings: Findings<S::Replay>,
}

pub async fn find<S: Stage>(
    stage: &mut S,
    request: &Request,
) -> Result<Findings<S::Replay>, Problem> {
    let mut finder = Finder {
        stage,
        request,
        prefix: Vec::new(),
        tightest: None,
        bans: Vec::new(),
        stays_unseen: request.unseen,
        findings: Findings {
            goals: Vec::new(),
            traps: Vec::new(),
            floor: Vec::new(),
            steps: 0,
            limit: None,
        },
    };
    for via in 0..request.vias {
        let result = finder.reach(&[via]).await?.remove(0);
        let Verdict::Found(proof) = result.verdict else {
            let results = (0..request.goals).filter_map(|_| result.for_another_goal());
            finder.findings.goals = results.collect();
            return Ok(finder.findings);
        };
        (finder.prefix, finder.tightest) = (proof.track, proof.tightest);
    }
    let goals: Vec<_> = (request.vias..request.vias + request.goals).collect();
    finder.findings.goals = finder.reach(&goals).await?;
    Ok(finder.findings)
}

impl<R> GoalResult<R> {
    /// `None` for a route, which serves one goal only.
    fn for_another_goal(&self) -> Option<Self> {
        let verdict = match &self.verdict {
            Verdict::Found(_) => return None,
            Verdict::NotFound => Verdict::NotFound,
            &Verdict::TooTight(timing) => Verdict::TooTight(timing),
            &Verdict::CutShort(limit) => Verdict::CutShort(limit),
            Verdict::Unproven(rejection) => Verdict::Unproven(rejection.clone()),
            Verdict::Defeated(rejection) => Verdict::Defeated(rejection.clone()),
        };
        Some(Self { verdict, ..*self })
    }
}

impl<S: Stage> Finder<'_, S> {
    /// From the end of the prefix.
    async fn reach(&mut self, goals: &[usize]) -> Result<Vec<GoalResult<S::Replay>>, Problem> {
        let not_found = |&about| GoalResult {
            verdict: Verdict::NotFound,
            about,
            closest: Vec3::ZERO,
        };
        let mut results: Vec<_> = goals.iter().map(not_found).collect();
        let mut open = goals.to_vec();
        for round in 0..MOST_ROUNDS {
            let mut course = self.open().await?;
            let survey = survey(&mut course, &open, self.request.traps && round == 0).await?;
            self.close(course);
            self.findings.limit = self.findings.limit.or(survey.limit);
            if round == 0 {
                self.findings.traps.extend(survey.traps);
                self.findings.floor.extend(survey.floor);
            }

            let searched = std::mem::take(&mut open);
            for result in results.iter_mut().filter(|it| searched.contains(&it.about)) {
                let goal = result.about;
                match (survey.routes.get(&goal), survey.limit) {
                    (Some(route), _) => result.verdict = self.prove(route, goal).await?,
                    (None, Some(limit)) => result.verdict = Verdict::CutShort(limit),
                    (None, None) => {
                        if let Verdict::Unproven(
                            it @ Rejection {
                                is_defeat: true, ..
                            },
                        ) = &result.verdict
                        {
                            result.verdict = Verdict::Defeated(it.clone());
                        }
                    }
                }
                if round == 0 || survey.routes.contains_key(&goal) {
                    result.closest = survey.closest[&goal];
                }
                let may_improve = matches!(result.verdict, Verdict::TooTight(_))
                    || matches!(&result.verdict, Verdict::Unproven(it) if it.remedy.is_some());
                open.extend((may_improve && survey.routes.contains_key(&goal)).then_some(goal));
            }
            if open.is_empty() {
                break;
            }
        }
        Ok(results)
    }

    /// Bans what it finds wrong, for the next search.
    async fn prove(
        &mut self,
        route: &[Passage],
        goal: usize,
    ) -> Result<Verdict<S::Replay>, Problem> {
        let rejection = match self.polish(route, goal).await? {
            Ok((
                Rehearsal {
                    tightest: Some(timing),
                    ..
                },
                least,
            )) if timing.window < least => {
                self.bans.push(Ban::Landing(timing.landing));
                return Ok(Verdict::TooTight(timing));
            }
            Ok((rehearsal, _)) => {
                let track = [&self.prefix[..], &rehearsal.track].concat();
                let timings = [self.tightest, rehearsal.tightest].into_iter().flatten();
                let tightest = timings.min_by_key(|it| it.window);
                match self.stage.replay(&track, goal).await? {
                    Ok(replay) => {
                        return Ok(Verdict::Found(Proof {
                            replay,
                            track,
                            tightest,
                        }));
                    }
                    Err(rejection) => rejection,
                }
            }
            Err(Setback::Broke(place)) => self.stage.explain(place),
            Err(Setback::CutShort(limit)) => {
                self.findings.limit.get_or_insert(limit);
                return Ok(Verdict::CutShort(limit));
            }
        };
        match rejection.remedy {
            Some(Remedy::StayUnseen) => self.stays_unseen = true,
            _ => self.bans.push(Ban::Place(Spot::fixed(rejection.place))),
        }
        Ok(Verdict::Unproven(rejection))
    }

    /// Gives the least window that is allowed too.
    async fn polish(
        &mut self,
        route: &[Passage],
        goal: usize,
    ) -> Result<Result<(Rehearsal, u32), Setback>, Problem> {
        let (route, first, least) = match self.polish_once(route, None, goal).await? {
            Ok(polished) => polished,
            Err(setback) => return Ok(Err(setback)),
        };
        if !first.easier.is_empty()
            && let Ok((_, second, _)) = self.polish_once(&route, Some(&first), goal).await?
            && second.narrowest() + 1 >= first.narrowest()
            && second.narrowest() >= least.min(first.narrowest())
        {
            return Ok(Ok((second, least)));
        }
        Ok(Ok((first, least)))
    }

    /// With an `earlier` rehearsal, it moves each press to the middle of the window found there.
    async fn polish_once(
        &mut self,
        route: &[Passage],
        earlier: Option<&Rehearsal>,
        goal: usize,
    ) -> Result<Result<(Vec<Passage>, Rehearsal, u32), Setback>, Problem> {
        let mut course = self.open().await?;
        let easier = earlier.map_or(&[][..], |it| &it.easier);
        let straight = straighten(&mut course, route, easier, goal).await?;
        let least = course.rules.least_window;
        self.close(course);
        let route = match straight {
            Ok(route) => route,
            Err(setback) => return Ok(Err(setback)),
        };
        let mut course = self.open().await?;
        let rehearsal = rehearse(&mut course, &route, goal).await?;
        self.close(course);
        Ok(rehearsal.map(|rehearsal| (route, rehearsal, least)))
    }

    async fn open(&mut self) -> Result<Course<S::Level>, Problem> {
        let level = self.stage.open(&self.prefix).await?;
        let rules = Rules {
            unseen: self.stays_unseen,
            least_window: (self.request.min_slack / level.profile().delta - 1e-3).ceil() as u32,
            bans: self.bans.clone(),
        };
        let budget = Budget {
            steps: self.request.step_limit,
            seconds: self.request.time_limit,
            patience: self.request.patience,
        };
        let steps = self.findings.steps;
        Ok(Course {
            level,
            rules,
            budget,
            steps,
        })
    }

    fn close(&mut self, course: Course<S::Level>) {
        self.findings.steps = course.steps;
    }
}
