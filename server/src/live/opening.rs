//! Finds a free code, and space under the limits, for a new room or group.

use crate::code::Code;
use crate::store::{Scope, StoreError};

const ATTEMPTS: usize = 8;

/// `make_space` says whether it has found something to close.
pub async fn under_new_code<Opened, Opening, Making>(
    open: impl Fn(Code) -> Opening,
    make_space: impl Fn(Scope) -> Making,
) -> Result<Opened, StoreError>
where
    Opening: Future<Output = Result<Opened, StoreError>>,
    Making: Future<Output = Result<bool, StoreError>>,
{
    let mut outcome = Err(StoreError::CodeTaken);
    for _ in 0..ATTEMPTS {
        let code = Code::random(&mut rand::rng());
        outcome = open(code).await;
        match outcome {
            Err(StoreError::CodeTaken) => {}
            Err(StoreError::TooMany(_, scope)) if make_space(scope).await? => {}
            _ => break,
        }
    }
    outcome
}
