//! Names for contents. Stored folders are named with it, so it must not change.

use sha2::{Digest, Sha256};

/// SHA-256 in hexadecimal. Each part's length is hashed too, so parts cannot run together.
pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
