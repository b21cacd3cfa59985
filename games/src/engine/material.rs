//! What a game may be handed to play with, such as a teacher's words.

use std::any::Any;
use std::sync::Arc;

/// Only whoever made it and the games that use it know its type. A clone shares it.
#[derive(Clone, Default)]
pub struct Material(Option<Arc<dyn Any + Send + Sync>>);

impl Material {
    pub fn new(material: impl Any + Send + Sync) -> Self {
        Self(Some(Arc::new(material)))
    }

    /// Without any, a game uses what it has built in.
    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }
}
