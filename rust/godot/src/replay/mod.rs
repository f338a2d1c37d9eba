//! Recording a mover's input and playing it back.

mod observer;
mod recorded_mover;
mod recorder;
mod resource;
mod session;
