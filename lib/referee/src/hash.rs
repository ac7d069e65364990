//! The hashes that the log holds. None of them may ever change.

use ring::digest::{Context, Digest, SHA256, digest};

/// The digest of a position's text that an action's event holds.
pub fn position_digest(position: &str) -> u64 {
    u64::from_be_bytes(prefix(&digest(&SHA256, position.as_bytes())))
}

/// Tells a repeated request from another that reuses its id.
pub fn fingerprint(parts: &[&[u8]]) -> u64 {
    u64::from_be_bytes(hash(parts))
}

/// Each part goes in with its length, so that no two lists of parts hash alike.
pub(crate) fn hash<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let mut context = Context::new(&SHA256);
    for part in parts {
        context.update(&(part.len() as u64).to_be_bytes());
        context.update(part);
    }
    prefix(&context.finish())
}

fn prefix<const N: usize>(digest: &Digest) -> [u8; N] {
    std::array::from_fn(|index| digest.as_ref()[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_the_start_of_the_sha_256() {
        assert_eq!(position_digest("abc"), 0xba78_16bf_8f01_cfea);
    }

    #[test]
    fn moving_a_byte_between_parts_changes_the_fingerprint() {
        assert_ne!(fingerprint(&[b"ab", b"c"]), fingerprint(&[b"a", b"bc"]));
    }
}
