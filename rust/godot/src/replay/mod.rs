//! Recording a mover's input and playing it back.

mod deck;
mod recorder;
mod resource;
mod subject;
