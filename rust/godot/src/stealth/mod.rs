//! Guards: `GuardVision`, the nodes that it senses, and the `Lightfoot` singleton.
//!
//! [`scene`] reads the tree, [`sweep`] advances every guard once a tick, and [`nodes`] is what
//! scripts see. Each imports only from those before it.

mod nodes;
mod scene;
mod sweep;

pub(crate) use nodes::{
    GuardReading, GuardVision, LightfootCover, Lookouts, MovedGuard, draw_cones, is_player,
    read_guards, stop_drawing_cones, warnings,
};
pub(crate) use nodes::{Lightfoot, LightfootEvidence, accept, if_on_main_thread};
pub(crate) use sweep::footsteps::forget_falls;
pub(crate) use sweep::signals::HeldSignals;
pub(crate) use sweep::{footsteps_now, guard_count, ray_count, shut_down, sweep};
