//! Recording a mover's input and playing it back.

mod recorder;
mod resource;
mod saving;
mod session;
mod start;
mod turns;
