import re

import pytest
import yaml
from chart import (
    BUCKET,
    CHART,
    OPTIONS,
    REPLAY,
    RETENTION,
    TRANSPORTS,
    WEBHOOK_URL_SECRET,
    Object,
    helm,
    merged,
    pod_of,
    render,
    selects,
    webhook,
)
from processes import DEPLOY, CommandFailed


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_helm_lint_passes(transport: str) -> None:
    values = merged(TRANSPORTS[transport], REPLAY, RETENTION, BUCKET, OPTIONS[-1])
    helm("lint", "--strict", CHART, values=values)


def policy(**fields: object) -> Object:
    guests = {"schedule": "@daily", "finishedBefore": "30d", **fields}
    return {"expiry": {"tokenSecret": {"name": "teban"}, "policies": {"guests": guests}}}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"serviceSecret": {"name": ""}}, "serviceSecret"),
        ({"auth": {"jwtSecret": {"name": ""}}}, "set auth.jwtSecret.name"),
        ({"auth": {"jwksUrl": "https://id.example"}}, "needs auth.issuer"),
        (
            {
                "auth": {
                    "jwtSecret": {"name": ""},
                    "jwksUrl": "https://id.example",
                    "issuer": "id",
                    "audience": "teban",
                    "guests": True,
                }
            },
            "auth.guests needs",
        ),
        ({"mesh": "istio", "tls": {"secretName": "tls"}}, "tls is for mesh: none"),
        ({"gateway": {"replica": 3}}, "replica"),
        ({"settings": {"TEBAN_JWT_SECRET": "in the clear"}}, "the chart's to set"),
        ({"rules": {"settings": {"TEBAN_OTLP_URL": "http://c:4317"}}}, "its own value"),
        ({"rules": {"replicas": 12, "autoscaling": {"enabled": True}}}, "above its autoscaling"),
        ({"replay": {"jobs": {"audit": {"command": "verify"}}}}, "replay.tokenSecret"),
        (merged(REPLAY, {"replay": {"claimName": ""}}), "replay.storage.url or replay.claimName"),
        (merged(BUCKET, REPLAY), "not both"),
        ({"replay": {"storage": {"url": "ftp://games"}}}, "/replay/storage/url"),
        (merged(BUCKET, {"replay": {"storage": {"url": "gs://games"}}}), "needs an s3:// URL"),
        (
            merged(REPLAY, {"replay": {"jobs": {"tables": {"incremental": True}}}}),
            "only for verify",
        ),
        ({"replay": {"webhooks": {"results": {"url": "https://a.example"}}}}, "secret"),
        (webhook(), "one of url and urlSecret"),
        (
            webhook(url="https://a.example", urlSecret=WEBHOOK_URL_SECRET),
            "one of url and urlSecret",
        ),
        (webhook(urlSecret={"name": "teban"}), "urlSecret"),
        (merged(policy(), {"expiry": {"tokenSecret": {"name": ""}}}), "expiry.tokenSecret"),
        (merged(REPLAY, policy(exportedBy="audit")), "must name an export"),
        (policy(exportedBy="tables"), "must name an export"),
        # Each of these would remove more than was meant.
        (policy(guest=True), "guest"),
        (policy(game=""), "game"),
        (policy(finishedBefore=30), "finishedBefore"),
    ],
)
def test_values_that_cannot_work_are_refused(values: Object, message: str) -> None:
    with pytest.raises(CommandFailed, match=message):
        render(values)


def replay_pods(*layers: Object) -> dict[str, Object]:
    return {
        item["metadata"]["name"]: pod_of(item)
        for item in render(*layers)
        if item["kind"] in ("Deployment", "Job", "CronJob")
        and item["metadata"]["labels"]["app.kubernetes.io/component"] == "replay"
    }


@pytest.mark.parametrize("age", ["", "30", "6mo", "6M", "-1d", "1d12", "d"])
def test_an_age_that_the_command_would_refuse_is_refused(age: str) -> None:
    with pytest.raises(CommandFailed, match="finishedBefore"):
        render(policy(finishedBefore=age))


def test_an_age_is_a_sum_of_numbers_with_units() -> None:
    age = "1y2w3d1.5h5m6s7ms"
    (pod,) = replay_pods(policy(finishedBefore=age)).values()
    assert f"--finished-before={age}" in pod["spec"]["containers"][0]["args"]


def test_nothing_expires_without_a_policy() -> None:
    assert "expire" not in str(render(REPLAY, BUCKET, OPTIONS[-1]))


def test_a_policy_needs_no_replay_job_and_gets_no_storage_unless_it_reads_an_export() -> None:
    (pod,) = replay_pods(BUCKET, policy(dryRun=True)).values()
    (container,) = pod["spec"]["containers"]
    assert container["args"] == ["--json", "--yes", "--finished-before=30d", "--dry-run"]
    assert [variable["name"] for variable in container["env"]] == ["TEBAN_TOKEN", "TEBAN_URL"]
    assert "envFrom" not in container
    kinds = [
        item["kind"] for item in render(policy()) if item["metadata"]["name"] == "teban-replay"
    ]
    assert sorted(kinds) == ["NetworkPolicy", "ServiceAccount"]


def test_only_the_expiry_gets_the_hosts_token() -> None:
    pods = replay_pods(REPLAY, RETENTION)
    hosts = {name for name, pod in pods.items() if "host-token" in str(pod)}
    assert hosts == {"teban-expire-guests", "teban-expire-blitz"}


def test_with_a_bucket_no_pod_has_a_shared_volume_and_each_has_its_credentials() -> None:
    pods = replay_pods(REPLAY, RETENTION, BUCKET)
    del pods["teban-expire-guests"]
    assert len(pods) == 5
    for pod in pods.values():
        (container,) = pod["spec"]["containers"]
        assert "persistentVolumeClaim" not in str(pod) and "/data" not in str(pod)
        assert any(re.match(r"s3://games/teban/\w", word) for word in container["args"])
        assert container["envFrom"] == [{"secretRef": {"name": "bucket"}}]
        env = {variable["name"]: variable.get("value") for variable in container["env"]}
        assert [env[f"AWS_{name}"] for name in ("ENDPOINT", "REGION")] == [
            "http://seaweed.storage:8333",
            "eu-west-1",
        ]
        assert pod["metadata"]["labels"]["azure.workload.identity/use"] == "true"
    annotated = [
        item["metadata"]["name"]
        for item in render(REPLAY, BUCKET)
        if "eks.amazonaws.com/role-arn" in item["metadata"].get("annotations", {})
    ]
    assert annotated == [pod["spec"]["serviceAccountName"]]


def test_a_webhook_never_has_two_pods_and_no_deployment_selects_anothers() -> None:
    second = {"replay": {"webhooks": {"turns": RETENTION["replay"]["webhooks"]["results"]}}}
    objects = render(REPLAY, RETENTION, second)
    workloads = [item for item in objects if item["kind"] in ("Deployment", "Job", "CronJob")]
    webhooks = [item for item in workloads if "webhook" in item["metadata"]["name"]]
    assert len(webhooks) == 2
    for deployment in webhooks:
        spec = deployment["spec"]
        assert (spec["replicas"], spec["strategy"]) == (1, {"type": "Recreate"})
        selector = spec["selector"]["matchLabels"]
        assert [item for item in workloads if selects(selector, pod_of(item))] == [deployment]


def test_a_database_key_is_mounted_with_a_mode_that_libpq_accepts() -> None:
    objects = render({"database": {"filesSecret": "database-files"}})
    pods = [
        item["spec"]["template"]["spec"]
        for item in objects
        if item["kind"] in ("Deployment", "Job")
    ]
    modes = [
        (volume["secret"]["defaultMode"], "fsGroup" in pod["securityContext"])
        for pod in pods
        for volume in pod.get("volumes") or []
        if volume["name"] == "database"
    ]
    assert modes == [(0o440, True)] * 2


def test_every_envoy_listener_takes_more_streams_than_a_gateway_may_open() -> None:
    listeners = yaml.safe_load((DEPLOY / "envoy.yaml").read_text())["static_resources"]["listeners"]
    managers = [
        listener["filter_chains"][0]["filters"][0]["typed_config"] for listener in listeners
    ]
    caps = [manager["http2_protocol_options"]["max_concurrent_streams"] for manager in managers]
    assert caps == [20000] * 4


def test_the_manuals_values_are_accepted_and_its_commands_create_their_secrets() -> None:
    page = (DEPLOY.parent / "docs/deploying.md").read_text()
    (values,) = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    pods = replay_pods(yaml.safe_load(values))
    assert len(pods) == 5
    commands = re.findall(r"create secret generic (\S+)(.*)", page.replace("\\\n", ""))
    created = {name: re.findall(r"--from-literal (\S+?)=", flags) for name, flags in commands}
    for pod in pods.values():
        (container,) = pod["spec"]["containers"]
        assert all(
            source["secretRef"]["name"] in created for source in container.get("envFrom", [])
        )
        sources = (
            variable.get("valueFrom", {}).get("secretKeyRef") for variable in container["env"]
        )
        assert all(source["key"] in created[source["name"]] for source in sources if source)
