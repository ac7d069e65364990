//! What a URL says. Whether it then connects as psql does is for `tests/postgres` to show.

use super::*;

fn parse(url: &str, variables: &[(&str, &str)]) -> Result<Conninfo> {
    Conninfo::parse(url, |name| {
        variables.iter().find(|(key, _)| *key == name).map(|(_, value)| (*value).to_owned())
    })
}

#[test]
fn each_host_has_its_own_port_or_the_only_one() {
    for (url, servers) in [
        ("postgres://a,b:1,[::1]:2/db", "a:5432 b:1 ::1:2"),
        ("postgres://a,b/db", "a:5432 b:5432"),
        ("postgres://a/db", "a:7"),
        ("postgres://a,b/db?port=3", "a:3 b:3"),
        ("postgres://ann@/db?host=/run/x,b&port=1,2", "/run/x:1 b:2"),
        ("postgres://%2Frun%2Fx:1/db", "/run/x:1"),
        ("postgres://?hostaddr=127.0.0.1,::1", "127.0.0.1:7 ::1:7"),
    ] {
        let info = parse(url, &[("PGPORT", "7")]).unwrap();
        assert_eq!(Vec::from_iter(info.servers.iter().map(Server::to_string)).join(" "), servers);
    }
}

#[test]
fn a_password_may_hold_what_a_web_url_may_not() {
    for (url, password) in [
        ("postgres://ann:a+b#c?d:e%40%2f@host", "a+b#c?d:e@/"),
        ("postgres://ann:old@host/db?password=a+b@c", "a+b@c"),
        ("postgres://ann:@host", "from the variable"),
    ] {
        let info = parse(url, &[("PGPASSWORD", "from the variable")]).unwrap();
        assert_eq!(info.password(&info.servers[0]).unwrap(), password);
    }
}

#[test]
fn the_url_outranks_the_environment() {
    let mode = |url, variables| parse(url, variables).unwrap().tls.mode;
    let variables = [("PGSSLMODE", "verify-ca"), ("PGREQUIRESSL", "1")];
    assert_eq!(mode("postgres://a@b?sslmode=disable", &variables), SslMode::Disable);
    assert_eq!(mode("postgres://a@b", &variables), SslMode::VerifyCa);
    assert_eq!(mode("postgres://a@b", &variables[1..]), SslMode::Require);
    assert_eq!(mode("postgres://a@b?sslrootcert=system", &[]), SslMode::VerifyFull);
}

#[test]
fn a_refusal_names_its_cause_and_no_value() {
    for (rest, cause) in [
        ("a:hunter2/x@b/db", "percent-encode any / or @"),
        ("a:x@hunter2@b/db", "percent-encode any / or @"),
        ("a:hunter2%zz@b", "write a percent sign as %25"),
        ("a:hunter2%00@b", "no %00"),
        ("a:hunter2", "a port must be"),
        ("a@[hunter2", "IPv6"),
        ("a@b?password=hunter2=", "NAME=VALUE"),
        ("a@b?password=x&hunter2", "NAME=VALUE"),
        ("a@b?password=x&hunter2=y", "the parameter after the password"),
        ("a:hunter2@b?color=blue", "no parameter \"color\""),
        ("a@b?ssl_mode=hunter2", "no parameter \"ssl_mode\"; did you mean sslmode?"),
        ("a@b?sslmode=hunter2", "sslmode must be one of disable, allow,"),
        ("a@b?service=hunter2", "cannot honour service"),
        ("a@b?gssencmode=require", "cannot honour gssencmode=require"),
        ("a@b?target_session_attrs=standby", "cannot honour target_session_attrs=standby"),
        ("a@%2Frun?requirepeer=hunter2", "cannot honour requirepeer"),
        ("a@b?require_auth=md5,!none", "negate all of its methods or none"),
        ("a@b,c?port=1,2,3", "one for each host"),
    ] {
        let refusal = parse(&format!("postgres://{rest}"), &[]).err().unwrap().to_string();
        assert!(refusal.contains(cause) && !refusal.contains("hunter2"), "{rest}: {refusal}");
    }
}

#[test]
fn the_first_matching_line_of_a_password_file_counts() {
    let text = "#*:*:*:*:comment\r\n\r\nh:1:db:bob\r\n\\*:*:*:*:star\r\n\
        \\:\\:1:*:db:*:a\\:b\\\\:rest\r\n*:*:*:bob:last\r\n";
    let find = |host, user| passfile::find(text, [host, "1", "db", user]);
    assert_eq!(find("::1", "bob").unwrap(), "a:b\\");
    assert_eq!(find("h", "bob").unwrap(), "last");
    assert_eq!(find("h", "ann"), None);
}
