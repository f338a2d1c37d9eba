//! The `LightfootSaves` node.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::FileAccess;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::format::v2::Slot;
use lightfoot_core::format::{self, Kind, Refusal};

use super::blueprint::{self, Blueprints};
use super::census::{self, Census, Library};
use super::rebuild::{Departed, Rebuild};
use super::slots;
use super::wiring::{SignalNames, Wires};
use crate::quick_save::part::Contents;
use crate::quick_save::{capture, load, script};
use crate::support::{self, Connection, KeepAlive, NodeRef, Warnings, address, files, node_class};

/// The kit finds a level's saves by it.
const GROUP: &str = "lightfoot_saves";

node_class! {
    /// Saves a level in files, and loads it again. Add it to the level. With the kit's player, F5
    /// then saves and F9 loads.
    ///
    /// A save holds all that `Lightfoot.capture_level` does, and which nodes the level had. So a load
    /// brings back the nodes that were freed since the save, and takes away those that were freed
    /// before it or spawned after it. It makes no scene but the level's own and those in `spawnable`.
    pub struct LightfootSaves: Node {
        #[init(val = "user://saves".into())]
        directory: GString,
        scenes: Array<Option<Gd<PackedScene>>>,
        root: NodeRef<Node>,
        memory: Rc<Memory>,
        watch: Option<Connection>,
        keep_alive: KeepAlive,
    }

    properties {
        /// Where the files are kept. It is made by the first save.
        #[export]
        folder: GString => directory;
        /// The scenes that your game adds to the level as it runs. A load makes their instances
        /// again, each in its place and with its script's exported variables.
        #[export]
        spawnable: Array<Option<Gd<PackedScene>>> => scenes;
        /// The node under which all is saved. With none, it is the root of the scene that this node is
        /// in, or else its parent. For an autoload it is the current scene.
        #[export]
        level: Option<Gd<Node>> => root;
    }

    impl {
        /// A slot has been written.
        #[signal]
        fn saved();

        /// The level is as it was saved.
        #[signal]
        fn loaded();

        /// A load has made this instance of a `spawnable` scene. Connect its signals as your spawner
        /// does. It comes before `loaded`.
        #[signal]
        fn spawned(node: Gd<Node>);

        /// Saves the level. `slot` is any text, and never a path. If it fails, as on a full disk, an
        /// error says why and the slot's old save is whole.
        #[func(gd_self)]
        fn save(this: Gd<Self>, #[opt(default = "quick")] slot: GString) -> Error {
            Job::run(this, "save()", |job| job.save(&slot))
        }

        /// Loads a slot into the running level. If it fails, an error says why and the level stays as
        /// it was. With threaded physics, call it from `_physics_process`.
        #[func(gd_self)]
        fn load_slot(this: Gd<Self>, #[opt(default = "quick")] slot: GString) -> Error {
            Job::run(this, "load_slot()", |job| job.load_slot(&slot))
        }

        /// Whether the slot has a file.
        #[func]
        fn has_save(&self, #[opt(default = "quick")] slot: GString) -> bool {
            FileAccess::file_exists(&slots::path(&self.directory, &slot))
        }

        /// What `save` would write, for a checkpoint that needs no file. It is empty after an error.
        #[func(gd_self)]
        fn capture(this: Gd<Self>) -> PackedByteArray {
            let mut bytes = Vec::new();
            Job::run(this, "capture()", |job| job.capture().map(|it| bytes = it));
            bytes.into()
        }

        /// Loads what `capture` gave, as `load_slot` loads a file.
        #[func(gd_self)]
        fn restore(this: Gd<Self>, bytes: PackedByteArray) -> Error {
            Job::run(this, "restore()", |job| job.restore(bytes.as_slice()))
        }
    }
}

#[derive(Default)]
struct Memory {
    /// Borrowed for the length of a save or a load.
    blueprints: RefCell<Blueprints>,
    departed: RefCell<Departed>,
    signal_names: RefCell<SignalNames>,
}

#[godot_api]
impl INode for LightfootSaves {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE if !support::in_editor() => self.start_watching(),
            NodeNotification::EXIT_TREE => (self.watch, self.memory) = (None, Rc::default()),
            NodeNotification::PREDELETE => self.keep_alive.on_predelete(self),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        Warnings::of(&self.base(), |found| {
            found.add_if(
                !self.directory.is_absolute_path() || self.directory.begins_with("res://"),
                "An exported game cannot write to this Folder",
                "Choose one that starts with user://",
            );
            let is_file = |scene: &Gd<PackedScene>| !scene.is_built_in();
            found.add_if(
                (self.scenes.iter_shared()).any(|it| !it.as_ref().is_some_and(is_file)),
                "An entry of Spawnable is empty, or is a scene that has no file",
                "Drag a scene's file onto it, or remove it",
            );
        })
    }
}

impl LightfootSaves {
    fn changed(&mut self, _property: &str) {
        if support::in_editor() {
            self.base_mut().update_configuration_warnings();
        } else if self.watch.is_some() {
            self.start_watching();
        }
    }

    /// A node's connections go with it, so they are noted as it leaves the tree.
    fn start_watching(&mut self) {
        self.base_mut().add_to_group(GROUP);
        let (node, chosen) = (self.base().clone(), self.root.clone());
        let (tree, memory) = (node.get_tree().upcast(), self.memory.clone());
        self.watch = Some(Connection::new(tree, "node_removed", move |arguments| {
            let leaver: Gd<Node> = arguments[0].to();
            if let Some(root) = level_of(&node, &chosen)
                && root.is_ancestor_of(&leaver)
                && !root.is_queued_for_deletion()
            {
                memory.note_departure(&root, &leaver);
            }
        }));
    }
}

impl Memory {
    fn note_departure(&self, root: &Gd<Node>, node: &Gd<Node>) {
        let path = root.get_path_to(node).to_string();
        // During a load it is in use, and what that takes away may be wanted by the next.
        let is_planned = self
            .blueprints
            .try_borrow_mut()
            .map_or(!path.contains('@'), |mut it| {
                it.of(root).is_some_and(|(_, plan)| plan.has(&path))
            });
        if is_planned {
            let wires = Wires::of(node, &mut self.signal_names.borrow_mut());
            self.departed.borrow_mut().insert(path, wires);
        }
    }
}

fn level_of(saves: &Gd<Node>, chosen: &NodeRef<Node>) -> Option<Gd<Node>> {
    let own = saves.get_owner().or_else(|| saves.get_parent());
    let root = chosen
        .get()
        .cloned()
        .or(own)
        .filter(|it| it.is_inside_tree())?;
    match root.get_parent() {
        Some(_) => Some(root),
        None => root.get_tree().get_current_scene(),
    }
}

/// One save or load. Scripts run meanwhile, so the node is not borrowed.
struct Job<'a> {
    node: Gd<Node>,
    root: Gd<Node>,
    folder: GString,
    library: Library<'a>,
    memory: &'a Memory,
    /// Each with its arguments. They go out once the job is over.
    signals: Vec<(&'static str, Vec<Variant>)>,
}

impl Job<'_> {
    /// A failure has been reported.
    fn run(
        this: Gd<LightfootSaves>,
        method: &str,
        work: impl FnOnce(&mut Job) -> Result<(), Error>,
    ) -> Error {
        let node = this.clone().upcast::<Node>();
        if !support::on_main_thread(&node, method) {
            return Error::ERR_UNAVAILABLE;
        }
        let saves = this.bind();
        let (hold, memory) = (saves.keep_alive.hold(), saves.memory.clone());
        let (folder, root) = (saves.directory.clone(), level_of(&node, &saves.root));
        let spawnable = saves.scenes.iter_shared().flatten().collect();
        drop(saves);
        let Some(root) = root.filter(|it| it.is_node_ready()) else {
            let fix = "Add this node to the level, and call it from the level's _ready or later";
            support::error(
                &node,
                &format!("{method} needs a level that is ready. {fix}."),
            );
            return Error::ERR_UNCONFIGURED;
        };
        let Ok(mut blueprints) = memory.blueprints.try_borrow_mut() else {
            let why = "was called during a save or a load. Use call_deferred";
            support::error(&node, &format!("{method} {why}."));
            return Error::ERR_BUSY;
        };
        let mut job = Job {
            node: node.clone(),
            root,
            folder,
            library: Library::new(&mut blueprints, spawnable),
            memory: &memory,
            signals: Vec::new(),
        };
        let (outcome, signals) = (work(&mut job), job.signals);
        drop(blueprints);
        let is_whole = |arguments: &[Variant]| arguments.iter().all(Variant::booleanize);
        for (signal, arguments) in signals.iter().take_while(|_| !hold.is_freed()) {
            if is_whole(arguments) {
                support::emit(&node, signal, arguments);
            }
        }
        outcome.err().unwrap_or(Error::OK)
    }

    fn save(&mut self, slot: &GString) -> Result<(), Error> {
        let (path, bytes) = (self.path_of(slot)?, self.capture()?);
        files::write(&path, &bytes).map_err(|why| self.fail(why.code(), &why.to_string()))?;
        self.signals.push(("saved", Vec::new()));
        Ok(())
    }

    fn load_slot(&mut self, slot: &GString) -> Result<(), Error> {
        let bytes = slots::read(&self.path_of(slot)?);
        let bytes = bytes.map_err(|(code, why)| self.refuse(code, &why))?;
        self.restore(bytes.as_slice())
    }

    fn capture(&mut self) -> Result<Vec<u8>, Error> {
        address::recount();
        let (root, mut room) = (self.root.clone(), script::room());
        let parts = Contents::under(&root).parts;
        let Census { freed, added } = Census::take(&root, &parts, &mut self.library);
        let freed = freed.iter().filter_map(|(parent, name)| {
            Some(census::join(&address::between(&root, parent)?, name))
        });
        let added = added
            .iter()
            .map(|it| self.library.describe(&root, it, &mut room).ok_or(it));
        let added = added.collect::<Result<_, _>>().map_err(|node| {
            let why = format!(
                "the exported variables of \"{}\" are too large",
                node.get_name()
            );
            self.fail(
                Error::ERR_INVALID_DATA,
                &format!("no save was made: {why}. Export less"),
            )
        })?;
        let slot = Slot {
            scene: self.library.scene_of(&root),
            freed: freed.collect(),
            added,
            level: capture::read(&root, &parts).ok_or(Error::ERR_INVALID_DATA)?,
        };
        capture::seal(Kind::LightfootSaves, &slot, &parts).ok_or(Error::ERR_INVALID_DATA)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match format::decode(Kind::LightfootSaves, bytes) {
            Ok(slot) => self.rebuild(&slot, bytes)?,
            Err(Refusal::OtherClass {
                found: Kind::Level, ..
            }) => load::load(&self.root, bytes)?,
            Err(why) => return Err(self.refuse(support::refusal_code(&why), &why.to_string())),
        }
        self.signals.push(("loaded", Vec::new()));
        Ok(())
    }

    fn rebuild(&mut self, slot: &Slot, bytes: &[u8]) -> Result<(), Error> {
        let (root, scene) = (self.root.clone(), self.library.scene_of(&self.root));
        let are_files = !scene.path.is_empty() && !slot.scene.path.is_empty();
        if are_files && !blueprint::is_same(&scene, &slot.scene) {
            let why = format!("it is of another level. Open \"{}\" first", slot.scene.path);
            return Err(self.refuse(Error::ERR_INVALID_DATA, &why));
        }
        let mut rebuild = Rebuild::new(&root, slot);
        let built = rebuild.build(&mut self.library, &self.memory.departed);
        let built = built.map_err(|why| self.refuse(Error::ERR_DOES_NOT_EXIST, &why));
        let outcome = built.and_then(|()| {
            address::recount();
            load::apply(
                &root,
                Contents::under(&root),
                &rebuild.scope,
                &slot.level,
                bytes,
            )
        });
        if outcome.is_ok() {
            let spawned = rebuild.commit().into_iter().filter(Gd::is_instance_valid);
            self.signals
                .extend(spawned.map(|it| ("spawned", vec![it.to_variant()])));
        } else {
            rebuild.abandon();
        }
        outcome
    }

    fn path_of(&self, slot: &GString) -> Result<GString, Error> {
        match slot.is_empty() {
            true => Err(self.fail(
                Error::ERR_INVALID_PARAMETER,
                "slot is empty. Give it a name",
            )),
            false => Ok(slots::path(&self.folder, slot)),
        }
    }

    fn refuse(&self, code: Error, why: &str) -> Error {
        self.fail(code, &format!("nothing was loaded: {why}"))
    }

    fn fail(&self, code: Error, message: &str) -> Error {
        support::error(&self.node, &format!("{message}."));
        code
    }
}
