//! The `LightfootLevelCheck` node.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Seconds};
use lightfoot_core::replay::Replay;
use lightfoot_core::route::Problem;

use super::report::LightfootCheckReport;
use super::{camera, start};
use crate::judge::{Goal, Judge, Options, Record, Run};
use crate::movers::AnyMover;
use crate::replay::LightfootReplay;
use crate::support::{self, Connection, KeepAlive, NodeRef, is_in_tree, node_class};

const GONE: &str = "the mover was gone before the route began";

node_class! {
    /// Plays a replay in a running level, and reports whether its route holds and who saw the
    /// player. Keep it outside any scene that the game may reload.
    ///
    /// The script `level_check/level_check.gd` extends it with `run`, which starts a check and
    /// waits for the report.
    pub struct LightfootLevelCheck: Node {
        pub(super) options: Options,
        chosen_goal: NodeRef<Node3D>,
        #[init(val = Seconds::new(10.0).expect("within the range"))]
        longest_idle: Seconds,
        stage: Stage,
        ticks: Option<Connection>,
        keep_alive: KeepAlive,
    }

    properties {
        /// If it is set, the route has to reach this node, and ends there.
        #[export]
        goal: Option<Gd<Node3D>> => chosen_goal;
        /// Any goal but an Area3D is reached with the feet this near to it, and nothing in between.
        #[export(range = (0.1, 5.0, 0.05, or_greater, suffix = "m"))]
        radius: f64 => options.radius;
        /// How far from the recorded path the mover may be.
        #[export(range = (0.0, 1.0, 0.001, or_greater, suffix = "m"))]
        tolerance: f64 => options.tolerance;
        /// The route is cut short once the mover has made no step for this much game time.
        #[export(range = (0.1, 60.0, 0.1, or_greater, suffix = "s"))]
        patience: f64 => longest_idle;

        /// No guard may leave `ALERT_CALM`.
        #[export_group(name = "Rules")]
        #[export]
        unseen: bool => options.unseen;
        /// Spottings are listed, but do not fail the check. Being caught still does.
        #[export]
        allow_spotted: bool => options.allow_spotted;
        /// The check fails if no guard is looking for the player.
        #[export]
        require_guards: bool => options.require_guards;
        /// The Area3Ds in these groups kill, as a lethal LightfootZone does.
        #[export]
        avoid_groups: PackedStringArray => options.avoid_groups;
    }

    impl {
        /// The check is over. It comes as the tick after the route's last begins.
        #[signal]
        pub(super) fn finished(report: Gd<LightfootCheckReport>);

        /// Plays `replay` on `mover` from this tick, or from the next if it is called between
        /// ticks. If it returns `OK`, `finished` follows.
        #[func(gd_self)]
        fn start(this: Gd<Self>, mover: Option<Gd<Node3D>>, replay: Option<Gd<LightfootReplay>>) -> Error {
            Self::start_for_script(this, mover, replay)
        }
    }
}

/// Finds what to check, on the tick that the route starts on.
pub(super) type Prepare = Box<dyn FnOnce() -> Result<Entry, Problem>>;

pub(super) struct Entry {
    pub mover: AnyMover,
    pub replay: Replay,
    pub goal: Option<Gd<Node3D>>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Waiting {
        /// How many more ticks may begin before the one that it starts on.
        ticks: u64,
        prepare: Prepare,
    },
    Playing {
        judge: Judge,
        mover: AnyMover,
        /// The ticks that had been played, and for how many ticks that has been so.
        idle: (u32, u32),
    },
}

#[godot_api]
impl INode for LightfootLevelCheck {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !support::in_editor() => {
                let this = self.to_gd();
                let on_tick = move || Self::advance(this.clone(), Self::on_tick);
                self.ticks = Some(Connection::on_each_tick(&self.base(), on_tick));
            }
            NodeNotification::EXIT_TREE => {
                self.ticks = None;
                let this = self.to_gd();
                let _unborrowed = self.base_mut();
                Self::advance(this, |_, stage| stage.cut_short());
            }
            NodeNotification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }
}

/// The stage that a check goes on in, or what it has found.
type Next = std::ops::ControlFlow<Result<Record, Problem>, Stage>;

impl LightfootLevelCheck {
    /// It starts as the tick begins that follows `ticks` whole ones.
    pub(super) fn start_after(&mut self, ticks: u64, prepare: Prepare) {
        self.stage = Stage::Waiting { ticks, prepare };
    }

    fn start_for_script(
        mut this: Gd<Self>,
        mover: Option<Gd<Node3D>>,
        replay: Option<Gd<LightfootReplay>>,
    ) -> Error {
        if let Some(code) = this.bind().refusal() {
            return code;
        }
        let goal = this.bind().chosen_goal.get().cloned();
        let prepare = move || {
            let replay = replay.and_then(|it| it.bind().content());
            let replay = (replay.filter(|it| it.track.ticks() > 0))
                .ok_or("the replay is empty. Record the route first")?;
            let mover = mover.filter(is_in_tree).ok_or(GONE)?;
            let mover = AnyMover::of(mover.upcast()).ok_or(
                "the player is no mover. Pass a DoubleJumpCharacter, a VariableJumpBody or an ArcJumpMover",
            )?;
            let replay = Replay::clone(&replay);
            Ok(Entry {
                mover,
                replay,
                goal,
            })
        };
        let is_now = Engine::singleton().is_in_physics_frame();
        let stage = match is_now {
            // A problem waits for the next tick, so that the caller can await it.
            true => Self::play(&this, prepare()).unwrap_or_else(|problem| Stage::Waiting {
                ticks: 0,
                prepare: Box::new(|| Err(problem)),
            }),
            false => Stage::Waiting {
                ticks: 0,
                prepare: Box::new(prepare),
            },
        };
        if this.is_instance_valid() {
            this.bind_mut().stage = stage;
        }
        Error::OK
    }

    /// Says why it cannot start, if it cannot.
    fn refusal(&self) -> Option<Error> {
        let node = self.base();
        if !support::on_main_thread(&node, "start()") {
            return Some(Error::ERR_UNAVAILABLE);
        }
        let (code, why) = match self.stage {
            Stage::Idle if self.ticks.is_some() => return None,
            Stage::Idle => (
                Error::ERR_UNCONFIGURED,
                "needs the node to be in a running game's scene tree. Add it there first",
            ),
            _ => (
                Error::ERR_BUSY,
                "cannot begin while a check is running. Await `finished` first",
            ),
        };
        support::error(&node, &format!("start() {why}."));
        Some(code)
    }

    fn play(this: &Gd<Self>, entry: Result<Entry, Problem>) -> Result<Stage, Problem> {
        let Entry {
            mover,
            replay,
            goal,
        } = entry?;
        let options = this.bind().options.clone();
        if goal.as_ref().is_some_and(|it| !it.is_instance_valid()) {
            return Err("the goal was gone before the route began".into());
        }
        let judge = Judge::start(Run {
            replay: start::with_todays_player(&replay, &mover)?,
            mover: mover.clone(),
            goal: goal.map(|node| Goal::new(node, options.radius)),
            options,
            earliest_arrival: 0,
            root: None,
        })?;
        Ok(Stage::Playing {
            judge,
            mover,
            idle: (0, 0),
        })
    }

    /// Scripts run during `work`, so the stage is out of the node meanwhile.
    fn advance(mut this: Gd<Self>, work: fn(&Gd<Self>, Stage) -> Next) {
        let hold = this.bind().keep_alive.hold();
        let stage = std::mem::take(&mut this.bind_mut().stage);
        match work(&this, stage) {
            Next::Continue(stage) => this.bind_mut().stage = stage,
            Next::Break(_) if hold.is_freed() => {}
            Next::Break(found) => {
                support::emit(&this, "finished", vslice![LightfootCheckReport::of(found)]);
            }
        }
    }

    fn on_tick(this: &Gd<Self>, stage: Stage) -> Next {
        match stage {
            Stage::Idle => Next::Continue(stage),
            Stage::Waiting { ticks: 0, prepare } => Self::play(this, prepare())
                .map_or_else(|problem| Next::Break(Err(problem)), Next::Continue),
            Stage::Waiting { ticks, prepare } => Next::Continue(Stage::Waiting {
                ticks: ticks - 1,
                prepare,
            }),
            Stage::Playing {
                mut judge,
                mut mover,
                idle,
            } => {
                judge.end_tick();
                let (played, rate) = {
                    let record = judge.record();
                    (record.ticks_played, record.tick_rate)
                };
                let idle = (played, if played == idle.0 { idle.1 + 1 } else { 0 });
                let patience = this.bind().longest_idle.get() * f64::from(rate);
                if judge.is_over() || f64::from(idle.1) >= patience {
                    return Next::Break(Ok(judge.record().clone()));
                }
                if this.bind().options.turn_camera && is_in_tree(&mover.as_node_3d()) {
                    camera::turn(&mut mover);
                }
                Next::Continue(Stage::Playing { judge, mover, idle })
            }
        }
    }

    fn changed(&mut self, _property: &str) {}
}

impl Stage {
    /// The node has left the tree, as it does when the game quits.
    fn cut_short(self) -> Next {
        match self {
            Self::Idle => Next::Continue(self),
            Self::Waiting { .. } => Next::Break(Err(GONE.into())),
            Self::Playing { mut judge, .. } => {
                judge.end_tick();
                Next::Break(Ok(judge.record().clone()))
            }
        }
    }
}
