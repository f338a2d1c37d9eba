//! Recording a mover's input and playing it back.

mod deck;
mod link;
mod recorder;
mod resource;
mod subject;
