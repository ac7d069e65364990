import pytest
import yaml
from chart import CHART, OPTIONS, REPLAY, TRANSPORTS, Object, helm, merged, render
from processes import DEPLOY, CommandFailed


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_helm_lint_passes(transport: str) -> None:
    helm("lint", "--strict", CHART, values=merged(TRANSPORTS[transport], REPLAY, OPTIONS[-1]))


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
    ],
)
def test_values_that_cannot_work_are_refused(values: Object, message: str) -> None:
    with pytest.raises(CommandFailed, match=message):
        render(values)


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
