//! Certificates that `openssl` makes for a test.

use std::process::Command;

use tempfile::TempDir;

/// A certificate authority, and one certificate that it has issued for `localhost`.
pub struct Authority {
    _folder: TempDir,
    pub ca: String,
    pub cert: String,
    pub key: String,
}

impl Authority {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for request in [
            "-subj /CN=authority -keyout ca.key -out ca.crt",
            "-subj /CN=service -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \
             -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
        ] {
            let new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
            let mut openssl = Command::new("openssl");
            openssl.args(new.split(' ').chain(request.split(' '))).current_dir(&folder);
            let output = openssl.output().expect("openssl is installed");
            assert!(output.status.success(), "{output:?}");
        }
        let [ca, cert, key] = ["ca.crt", "tls.crt", "tls.key"]
            .map(|name| folder.path().join(name).display().to_string());
        Self { _folder: folder, ca, cert, key }
    }
}
