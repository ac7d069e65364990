//! Creates the data folder under a temporary name first, so that it is either whole or absent.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};
use ring::hmac::{HMAC_SHA256, Key, sign};

use crate::directory::{Directory, write_private};
use crate::error::{Error, cannot};
use crate::log::Log;
use crate::process::Watched;
use crate::{account, orphans};

const SCRIPT: &str = r#"
"$BIN/initdb" -D "$FOLDER/data" --username=teban --pwfile="$FOLDER/password" --auth=scram-sha-256 \
    --encoding=UTF8 --locale=C --no-instructions
echo 'CREATE DATABASE teban' | "$BIN/postgres" --single -D "$FOLDER/data" -c exit_on_error=on postgres >/dev/null
"#;

pub(crate) fn create(directory: &Directory, bin_dir: &Path) -> Result<(), Error> {
    let scratch = directory.scratch();
    if scratch.exists() {
        orphans::reclaim(&scratch)?;
        fs::remove_dir_all(&scratch).map_err(cannot("remove", &scratch))?;
    }
    fs::create_dir(&scratch).map_err(cannot("create the folder", &scratch))?;
    let password = uuid::Uuid::new_v4().simple().to_string();
    directory.save_password(&password)?;
    write_private(&scratch.join("password"), &scram_verifier(&password))?;
    account::ensure_owner(&scratch)?;

    let log = Log::open(directory.log())?;
    if !Watched::spawn(SCRIPT, &[], bin_dir, orphans::reclaim(&scratch)?, &log)?.wait()?.success() {
        return Err(log.failure("Postgres could not create its data directory"));
    }
    fs::rename(scratch.join("data"), directory.data())
        .map_err(cannot("create", directory.data()))?;
    fs::remove_dir_all(&scratch).map_err(cannot("remove", &scratch))?;
    directory.sync()
}

/// The password as RFC 5803 stores it, with one iteration. Postgres would use 4,096, which make
/// every login slow and protect only a password that could be guessed.
fn scram_verifier(password: &str) -> String {
    let hmac = |key: &[u8], message: &[u8]| sign(&Key::new(HMAC_SHA256, key), message);
    let salt = uuid::Uuid::new_v4().into_bytes();
    let salted = hmac(password.as_bytes(), &[&salt[..], &1u32.to_be_bytes()].concat());
    let stored_key = digest(&SHA256, hmac(salted.as_ref(), b"Client Key").as_ref());
    let server_key = hmac(salted.as_ref(), b"Server Key");
    let [salt, stored_key, server_key] = [&salt, stored_key.as_ref(), server_key.as_ref()]
        .map(|bytes| BASE64_STANDARD.encode(bytes));
    format!("SCRAM-SHA-256$1:{salt}${stored_key}:{server_key}")
}
