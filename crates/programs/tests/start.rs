//! The settings that a program refuses to start with.

use std::process::Command;

#[test]
fn no_program_starts_without_a_secret() {
    for program in [
        env!("CARGO_BIN_EXE_teban-gateway"),
        env!("CARGO_BIN_EXE_teban-history"),
        env!("CARGO_BIN_EXE_teban-rules"),
        env!("CARGO_BIN_EXE_teban-simulation"),
    ] {
        let output = Command::new(program).env_clear().output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{program}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("--service-secret"), "{program}");
    }
}

#[test]
fn the_gateway_does_not_start_without_a_key_for_tokens() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_teban-gateway"));
    program.env_clear().args(["--listen=127.0.0.1:0", "--service-secret=a-secret-for-tests"]);
    let output = program.env("TEBAN_JWT_SECRET", "").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).to_lowercase().replace('_', "-");
    assert!(!output.status.success() && said.contains("jwt-secret"), "{said}");
}

#[test]
fn a_bad_number_of_threads_is_refused_by_name_and_an_empty_one_counts_as_unset() {
    for (threads, cause) in
        [("0", "TOKIO_WORKER_THREADS"), ("two", "TOKIO_WORKER_THREADS"), ("", "absent.pem")]
    {
        let mut program = Command::new(env!("CARGO_BIN_EXE_teban-rules"));
        program.env_clear().env("TOKIO_WORKER_THREADS", threads);
        program.args([
            "--service-secret=0123456789abcdef",
            "--tls-cert=absent.pem",
            "--tls-key=absent.pem",
        ]);
        let output = program.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
