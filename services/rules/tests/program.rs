//! The program as an operator runs it.

#[test]
fn it_does_not_start_without_a_secret() {
    let program =
        std::process::Command::new(env!("CARGO_BIN_EXE_teban-rules")).env_clear().output();
    let output = program.unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("--service-secret"));
}

#[test]
fn a_bad_number_of_threads_is_refused_by_name_and_an_empty_one_counts_as_unset() {
    for (threads, cause) in
        [("0", "TOKIO_WORKER_THREADS"), ("two", "TOKIO_WORKER_THREADS"), ("", "absent.pem")]
    {
        let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_teban-rules"));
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
