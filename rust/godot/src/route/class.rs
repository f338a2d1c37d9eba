//! The `LightfootRouteFinder` node.

use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::bounded::{Bounded, Metres};

use super::report::Report;
use super::{process, stage, task};
use crate::judge::{self, Goal, Options};
use crate::movers::AnyMover;
use crate::support::{self, Connection, KeepAlive, ToGlam, Warnings, node_class};

node_class! {
    /// Searches a level for a way to its goals, with the level's own mover, abilities and guards.
    ///
    /// In a level, it holds the options for the editor's Find Route button. A script sets `level`
    /// and `goals`, calls `find`, and awaits `finished`. Every path is from the level's root.
    pub struct LightfootRouteFinder: Node {
        scene: Option<Gd<PackedScene>>,
        options: Options,
        running: Option<Running>,
        keep_alive: KeepAlive,
    }

    properties {
        /// The scene to search. Empty is the one that this node was saved in.
        #[export]
        level: Option<Gd<PackedScene>> => scene;
        /// The player's mover. It is needed only if the level has several, and not exactly one of
        /// them is in the group `player`.
        #[export]
        mover: GString => options.mover;
        /// The nodes to reach, each by a route of its own. An Area3D is reached inside it.
        #[export]
        goals: PackedStringArray => options.goals;
        /// Each node in this group is a goal too.
        #[export]
        goal_group: StringName => options.goal_group;
        /// Any goal but an Area3D is reached with the feet this near to it, and nothing in between.
        #[export(range = (0.1, 5.0, 0.05, or_greater, suffix = "m"))]
        radius: f64 => options.radius;
        /// Nodes to go to first, in order. `Lever:Use` also presses the ability named Use there.
        #[export]
        via: PackedStringArray => options.via;

        /// No guard may leave `ALERT_CALM`.
        #[export_group(name = "Rules")]
        #[export]
        unseen: bool => options.unseen;
        /// Guards may be lured and grow suspicious, so long as none spots the player.
        #[export]
        unspotted: bool => options.unspotted;
        /// Abilities to do without, by name, or `air_jump`, `jump`, `crouch`, `sprint` or `takedown`.
        #[export]
        without: PackedStringArray => options.without;
        /// `crouch` or `sprint`, if a script works that button. Otherwise one that has no input
        /// action is not used.
        #[export]
        with: PackedStringArray => options.with;
        /// Each timed press must have a window at least this wide.
        #[export(range = (0.0, 600.0, 1.0, suffix = "ms"))]
        min_slack_ms: f64 => options.min_slack;
        /// The Area3Ds in these groups kill, as a lethal LightfootZone does.
        #[export]
        avoid_groups: PackedStringArray => options.avoid_groups;
        /// You vouch that these nodes, and all under them, do not change where the player can go.
        /// The group `lightfoot_ignored` does the same. A path that starts with `res://` vouches for
        /// that script alone.
        #[export]
        ignore: PackedStringArray => options.ignore;
        /// Searches the whole level, and fails if a place can be reached that leads to no goal.
        #[export]
        traps: bool => options.traps;
        /// Turns the verdict round: it fails if any goal is reached.
        #[export]
        expect_unreachable: bool => options.expect_unreachable;

        /// The level runs for this long at most, each time that it is loaded.
        #[export_group(name = "Limits")]
        #[export(range = (1.0, 3600.0, 1.0, or_greater, suffix = "s"))]
        time_limit: f64 => options.time_limit;
        /// It stops after this many steps of the mover, those that straighten and time routes included.
        #[export(range = (1000.0, 1000000000.0, 1.0, or_greater))]
        step_limit: i64 => options.step_limit;
        /// There is taken to be no route once this much game time has brought no new place. Make
        /// it longer than the level's longest patrol or ferry ride.
        #[export(range = (1.0, 300.0, 1.0, or_greater, suffix = "s"))]
        patience: f64 => options.patience;
        /// How many threads it searches on. 0 is one for each core. The report is the same for any.
        #[export(range = (0.0, 256.0, 1.0))]
        threads: i64 => options.threads;
    }

    impl {
        /// About once a second, with a sentence on how far it has come.
        #[signal]
        pub(super) fn progressed(text: GString);

        /// The search is over, or was cancelled. `report.lines` is the report as text, and
        /// `report.goals` has each goal's figures and `replay`.
        #[signal]
        fn finished(report: VarDictionary);

        /// Starts the search. One search runs at a time. If the game has a current scene, the
        /// search runs in another process, where the level's scripts cannot disturb that game.
        #[func(gd_self)]
        fn find(this: Gd<Self>) -> Error {
            Self::start(this)
        }

        /// Ends the search, with `finished`.
        #[func(gd_self)]
        fn cancel(this: Gd<Self>) {
            if support::may_call(this.upcast_ref(), "cancel()") {
                Self::stop(this, "the search was cancelled");
            }
        }

        /// Whether its search is running.
        #[func]
        fn is_searching(&self) -> bool {
            self.running.is_some()
        }

        /// Whether `mover` is at `goal` now, by the rule that routes end by.
        #[func]
        fn is_at_goal(mover: Option<Gd<Node3D>>, goal: Option<Gd<Node3D>>, radius: f64) -> bool {
            let goal = goal.zip(Metres::new(radius).ok()).map(|(node, radius)| Goal::new(node, radius));
            usable(mover, "is_at_goal").zip(goal).is_some_and(|(mut mover, goal)| {
                let feet = mover.feet();
                goal.is_reached(&mut mover, feet)
            })
        }

        /// What `mover` would be inside of at a global `location`, or null if there is room.
        #[func]
        fn get_obstacle(mover: Option<Gd<Node3D>>, location: Vector3) -> Option<Gd<Node>> {
            usable(mover, "get_obstacle")?.obstacle_at(location.glam())
        }
    }
}

struct Running {
    /// Takes the report, after `finished`.
    conclude: Box<dyn FnOnce(Report)>,
    _ticks: Connection,
}

#[godot_api]
impl INode for LightfootRouteFinder {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::EXIT_TREE => {
                let this = self.to_gd();
                let _unborrowed = self.base_mut();
                Self::stop(this, "the game quit or freed the finder during the search");
            }
            NodeNotification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| self.check(found))
    }
}

impl LightfootRouteFinder {
    pub(crate) fn options(&self) -> Options {
        self.options.clone()
    }

    fn start(this: Gd<Self>) -> Error {
        let node = this.clone().upcast::<Node>();
        let (scene, options) = (this.bind().scene.clone(), this.bind().options());
        let own_scene = || try_load(&node.get_owner()?.get_scene_file_path()).ok();
        if !support::on_main_thread(&node, "find()") {
            return Error::ERR_UNAVAILABLE;
        }
        let (code, why) = if support::in_editor() || !node.is_inside_tree() {
            (
                Error::ERR_UNCONFIGURED,
                "needs the node to be in a running game's scene tree. Add it there first",
            )
        } else if task::is_busy() {
            (
                Error::ERR_BUSY,
                "cannot start while a search is running. Await `finished` first",
            )
        } else if let Some(level) = scene.or_else(own_scene) {
            Self::begin(this, level, options, Box::new(drop));
            return Error::OK;
        } else {
            (
                Error::ERR_UNCONFIGURED,
                "has no scene to search. Set `level`",
            )
        };
        support::error(&node, &format!("find() {why}."));
        code
    }

    /// It is in the tree, and no search is running.
    pub(super) fn begin(
        mut this: Gd<Self>,
        level: Gd<PackedScene>,
        options: Options,
        conclude: Box<dyn FnOnce(Report)>,
    ) {
        let _ticks = Connection::on_each_tick(this.upcast_ref(), task::tick_begins);
        this.bind_mut().running = Some(Running { conclude, _ticks });
        task::start(Self::search(this, level, options));
    }

    async fn search(mut this: Gd<Self>, level: Gd<PackedScene>, options: Options) {
        let (tree, _alarm) = (this.get_tree(), PanicAlarm(this.clone()));
        let teller = this.clone();
        let tell = move |text: String| {
            // A handler may free the level, which must not happen in the middle of its turn.
            teller
                .clone()
                .call_deferred("emit_signal", vslice!["progressed", text]);
        };
        let report = match tree.get_current_scene().is_some() && process::is_possible() {
            true => process::search(&tree, &level, &options, Box::new(tell)).await,
            false => stage::search(tree, level, &options, Box::new(tell)).await,
        };
        // Once this task is over, so that a handler may start the next.
        this.run_deferred_gd(move |this| Self::finish(this, report));
    }

    pub(super) fn stop(this: Gd<Self>, why: &str) {
        if this.bind().running.is_some() {
            task::cancel();
            Self::finish(this, Report::of_problem(why));
        }
    }

    fn finish(mut this: Gd<Self>, report: Report) {
        let _hold = this.bind().keep_alive.hold();
        let running = this.bind_mut().running.take();
        if let Some(Running { conclude, .. }) = running {
            support::emit(&this, "finished", vslice![report.to_dictionary()]);
            conclude(report);
        }
    }

    fn changed(&mut self, _property: &str) {
        if support::in_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn check(&self, found: &mut Warnings) {
        let Some(root) = self.base().get_owner().filter(|_| self.scene.is_none()) else {
            return;
        };
        let paths = (self.options.goals.as_slice().iter()).chain(self.options.via.as_slice());
        for path in paths.filter(|&path| root.get_node_or_null(&NodePath::from(path)).is_none()) {
            found.add(
                &format!("There is no node at \"{path}\""),
                "Give its path from the scene's root",
            );
        }
        if let Err(why) = judge::find_mover(&root, &self.options.mover.to_string(), None) {
            let (cause, fix) = why.split_once(". ").unwrap_or((&why, ""));
            found.add(&format!("It cannot search: {cause}"), fix);
        }
    }
}

/// Ends a search that has panicked, which would otherwise be waited for without end.
struct PanicAlarm(Gd<LightfootRouteFinder>);

impl Drop for PanicAlarm {
    fn drop(&mut self) {
        if std::thread::panicking() && self.0.is_instance_valid() {
            let report = Report::of_problem("Lightfoot failed. Please report the error above");
            (self.0).run_deferred_gd(move |this| LightfootRouteFinder::finish(this, report));
        }
    }
}

fn usable(mover: Option<Gd<Node3D>>, method: &str) -> Option<AnyMover> {
    let Some(found) = mover.and_then(|node| AnyMover::of(node.upcast())) else {
        godot_error!(
            "LightfootRouteFinder: {method}() needs a mover. Pass a DoubleJumpCharacter, a \
             VariableJumpBody or an ArcJumpMover."
        );
        return None;
    };
    support::may_query(&found.as_node_3d(), method).then_some(found)
}
