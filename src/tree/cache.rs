//! What has been worked out about a whole tree, so that a call for each of its parts stays linear.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::arena::NodeId;

type Entries = BTreeMap<(TypeId, usize), Arc<dyn Any + Send + Sync>>;

/// At most one value of each type for each node. The types are those of the layers above.
#[derive(Default)]
pub(super) struct Cache(Mutex<Entries>);

impl Cache {
    pub(super) fn get<T: Any + Send + Sync>(
        &self,
        node: NodeId,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let key = (TypeId::of::<T>(), node.index());
        let known = self.entries().get(&key).cloned();
        known.and_then(|value| value.downcast().ok()).unwrap_or_else(|| {
            let value = Arc::new(make());
            self.entries().insert(key, value.clone());
            value
        })
    }

    /// Whatever changes a tree calls this.
    pub(super) fn clear(&self) {
        self.entries().clear();
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.entries().clone()))
    }
}
