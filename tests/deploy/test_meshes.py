"""Reads the chart's routes and labels as each mesh does."""

import re

from calls import Call, declared_calls
from chart import REPLAY, Object, pod_of, render
from processes import DEPLOY, PORTS


def named(objects: list[Object], kind: str) -> dict[str, Object]:
    return {item["metadata"]["name"]: item for item in objects if item["kind"] == kind}


def linkerd_policy(objects: list[Object], call: Call) -> Object | None:
    """The annotations that govern a call, or None if its Service has no GRPCRoute."""
    host, port = f"teban-{call.component}", PORTS[call.component]
    parent = {"group": "", "kind": "Service", "name": host, "port": port}
    routes = [
        route
        for route in named(objects, "GRPCRoute").values()
        if parent in route["spec"]["parentRefs"]
    ]
    if not routes:
        return None
    exact, fallback = [], []
    for route in routes:
        (rule,) = route["spec"]["rules"]
        assert rule["backendRefs"] == [{"name": host, "port": port}]
        if "matches" not in rule:
            fallback.append(route)
        elif {"method": {"service": call.service, "method": call.method}} in rule["matches"]:
            exact.append(route)
    (route,) = exact or fallback
    inherited = named(objects, "Service")[host]["metadata"].get("annotations", {})
    return dict(inherited | route["metadata"].get("annotations", {}))


def test_linkerd_retries_the_gateways_unary_calls_and_leaves_streams_alone() -> None:
    objects = render({"mesh": "linkerd"})
    retries = {"retry.linkerd.io/grpc": "unavailable", "retry.linkerd.io/limit": "2"}
    for call in declared_calls():
        expected = None if call.component == "gateway" else {} if call.streams else retries
        assert linkerd_policy(objects, call) == expected, f"{call}: see linkerd-routes.yaml"


def test_linkerd_without_retries_needs_no_gateway_api() -> None:
    assert not named(render({"mesh": "linkerd", "linkerd": {"retries": 0}}), "GRPCRoute")


def test_linkerd_detects_the_gateways_protocol_and_is_told_the_others() -> None:
    objects = render({"mesh": "linkerd"})
    for name, service in named(objects, "Service").items():
        (port,) = service["spec"]["ports"]
        found = (
            port.get("appProtocol"),
            named(objects, "Server")[name]["spec"].get("proxyProtocol"),
        )
        assert found == ((None, None) if name == "teban-gateway" else ("kubernetes.io/h2c", "gRPC"))


def test_no_streaming_call_has_a_time_out_in_istio_or_envoy() -> None:
    services = named(render({"mesh": "istio"}), "VirtualService").values()
    routes = [service["spec"]["http"][0] for service in services]
    assert not any("timeout" in route for route in routes)
    (pattern,) = {route["match"][0]["uri"]["regex"] for route in routes}
    assert f"regex: '{pattern}'" in (DEPLOY / "envoy.yaml").read_text()
    streams = [f"/{call.service}/{call.method}" for call in declared_calls() if call.streams]
    assert [path for path in streams if not re.fullmatch(pattern, path)] == []
    assert not re.fullmatch(pattern, "/teban.gateway.v1.MatchService/SubmitAction")


def istio_names(values: Object) -> dict[str, list[str]]:
    """Each pod's name in metrics and in traces, from the first label that Istio finds."""
    canonical = ["service.istio.io/canonical-name", "app.kubernetes.io/name", "app"]
    names = {}
    for workload in render(REPLAY, {"mesh": "istio"}, values):
        if workload["kind"] in ("Deployment", "Job", "CronJob"):
            labels = pod_of(workload)["metadata"]["labels"]
            names[labels["app.kubernetes.io/component"]] = [
                next(labels[key] for key in order if key in labels)
                for order in (canonical, canonical[::-1])
            ]
    return names


def test_each_service_has_its_own_name_in_istios_telemetry() -> None:
    assert istio_names({}) == {
        name: [f"teban-{name}"] * 2 for name in [*PORTS, "migration", "replay"]
    }


def test_an_operators_own_app_label_is_kept() -> None:
    assert istio_names({"podLabels": {"app": "mine"}})["rules"] == ["teban-rules", "mine"]
