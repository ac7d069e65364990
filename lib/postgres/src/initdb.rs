//! Creates the data folder under a temporary name first, so that it is either whole or absent.

use std::fs;
use std::path::Path;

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
    write_private(&scratch.join("password"), &password)?;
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
