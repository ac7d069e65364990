"""Works out what the chart's policies let through. Nothing enforces them here."""

import itertools

import pytest
from chart import BUCKET, REPLAY, RETENTION, WEBHOOK_URL_SECRET, Object, render, webhook
from network import LINKERD_ADMIN, LINKERD_INBOUND, Network, Pod
from processes import PORTS

CALLS = {("replay", "gateway")} | {("gateway", callee) for callee in PORTS if callee != "gateway"}
LINKERD = {"mesh": "linkerd"}
in_each_mesh = pytest.mark.parametrize("mesh", ["none", "istio", "linkerd"])


def namespace(name: str) -> list[Object]:
    return [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}}]


@in_each_mesh
def test_replay_calls_the_gateway_and_the_gateway_the_rest(mesh: str) -> None:
    network = Network(render(REPLAY, {"mesh": mesh}))
    pods = network.pods
    pairs = itertools.product(pods, PORTS)
    assert {(a, b) for a, b in pairs if network.reaches(pods[a], pods[b], PORTS[b])} == CALLS


@in_each_mesh
def test_other_pods_reach_only_the_gateway_and_only_from_gateway_from(mesh: str) -> None:
    policy = {"networkPolicy": {"gatewayFrom": namespace("edge")}}
    network = Network(render(REPLAY, {"mesh": mesh}, policy))

    def reached(caller: Pod) -> list[str]:
        return [name for name in PORTS if network.reaches(caller, network.pods[name], PORTS[name])]

    assert reached(Pod("edge", linkerd=mesh == "linkerd")) == ["gateway"]
    assert reached(network.pods["replay"]) == ["gateway"]
    assert reached(Pod("games", linkerd=mesh == "linkerd")) == []


@in_each_mesh
@pytest.mark.parametrize("workload", ["teban-webhook-results", "teban-expire-blitz"])
def test_a_webhook_and_an_expiry_reach_the_gateway_and_the_bucket_and_no_other_service(
    mesh: str, workload: str
) -> None:
    values = {"mesh": mesh, "networkPolicy": {"gatewayFrom": namespace("edge")}}
    objects = render(REPLAY, RETENTION, BUCKET, values, {"istio": {"gatewayPrincipals": []}})
    network = Network(objects)
    caller = Pod.of(next(item for item in objects if item["metadata"]["name"] == workload))
    reached = [name for name in PORTS if network.reaches(caller, network.pods[name], PORTS[name])]
    assert reached == ["gateway"]
    assert network.reaches(caller, Pod("storage", linkerd=mesh == "linkerd"), 8333)
    assert network.reaches(caller, Pod("outside"), 8443)
    assert not network.reaches(caller, Pod("outside"), 443)
    if mesh == "istio":
        policies = [item for item in objects if item["kind"] == "AuthorizationPolicy"]
        admitting = [item for item in policies if f"/sa/{caller.account}'" in str(item)]
        assert [item["metadata"]["name"] for item in admitting] == ["teban-gateway"]


@in_each_mesh
def test_a_webhook_whose_url_is_in_a_secret_reaches_only_the_port_of_https(mesh: str) -> None:
    network = Network(render(webhook(urlSecret=WEBHOOK_URL_SECRET), {"mesh": mesh}))
    caller = network.pods["replay"]
    ports = [80, 443, 8443, LINKERD_INBOUND]
    assert [port for port in ports if network.reaches(caller, Pod("outside"), port)] == [443]


def test_only_the_replay_pods_reach_a_clouds_store() -> None:
    cloud = {"replay": {"claimName": "", "storage": {"url": "gs://games"}}}
    network = Network(render(REPLAY, cloud))
    callers = [name for name, pod in network.pods.items() if network.reaches(pod, Pod("out"), 443)]
    assert callers == ["replay"]


def test_linkerd_keeps_others_out_with_no_network_policy() -> None:
    network = Network(render(REPLAY, LINKERD, {"networkPolicy": {"enabled": False}}))
    pods = network.pods | {"other": Pod("games", linkerd=True), "unmeshed": Pod("games")}
    pairs = itertools.product(pods, PORTS)
    reached = {(a, b) for a, b in pairs if network.reaches(pods[a], pods[b], PORTS[b])}
    assert reached == CALLS | {(name, "gateway") for name, pod in pods.items() if pod.linkerd}


def test_a_load_balancer_outside_linkerd_needs_gateway_access() -> None:
    for access, expected in {"all-authenticated": False, "all-unauthenticated": True}.items():
        network = Network(render(LINKERD, {"linkerd": {"gatewayAccess": access}}))
        assert network.reaches(Pod("edge"), network.pods["gateway"], PORTS["gateway"]) == expected


@in_each_mesh
def test_only_metrics_from_may_scrape(mesh: str) -> None:
    network = Network(render({"mesh": mesh, "networkPolicy": {"metricsFrom": namespace("watch")}}))
    ports = [9090, *{"none": [], "istio": [15020, 15090], "linkerd": [LINKERD_ADMIN]}[mesh]]
    for name, port, meshed in itertools.product(PORTS, ports, {False, mesh == "linkerd"}):
        assert network.reaches(Pod("watch", linkerd=meshed), network.pods[name], port)
        assert not network.reaches(Pod("other", linkerd=meshed), network.pods[name], port)


def test_linkerds_inbound_port_leads_to_no_probe_or_metrics_port() -> None:
    network = Network(render(LINKERD))
    for caller, name in itertools.product(
        [Pod("other", linkerd=True), network.pods["gateway"]], PORTS
    ):
        pod = network.pods[name]
        for port in set(pod.ports.values()) - {PORTS[name]}:
            assert port in pod.skipped, "the kubelet's probes and scrapes would be denied"
            assert not network.tunnels(caller, pod, port)


@pytest.mark.parametrize("in_mesh", [False, True])
@pytest.mark.parametrize("meshed_postgres", [False, True])
def test_only_history_and_the_migration_reach_postgres(
    in_mesh: bool, meshed_postgres: bool
) -> None:
    values = {"migration": {"inMesh": in_mesh}, "networkPolicy": {"databaseTo": namespace("data")}}
    network = Network(render(REPLAY, LINKERD, values))

    def callers(callee: Pod) -> set[str]:
        return {name for name, pod in network.pods.items() if network.reaches(pod, callee, 5432)}

    assert callers(Pod("data", linkerd=meshed_postgres)) == {"history", "migration"}
    assert callers(Pod("other", linkerd=meshed_postgres)) == set()


def test_a_meshed_postgres_is_reached_only_in_the_releases_namespace_by_default() -> None:
    network = Network(render(LINKERD))
    history = network.pods["history"]
    assert network.reaches(history, Pod("games", linkerd=True), 5432)
    assert network.reaches(history, Pod("data"), 5432)
    assert not network.reaches(history, Pod("data", linkerd=True), 5432)


@pytest.mark.parametrize(
    ("host", "opened"),
    [
        ("peer", ["games"]),
        ("peer.tools", ["tools"]),
        ("peer.tools.svc", ["tools"]),
        ("peer-0.peer.tools.svc.cluster.local.", ["tools"]),
        ("peer.tools.example", []),
        ("192.0.2.1", []),
    ],
)
def test_a_url_opens_linkerds_port_only_in_the_namespace_that_it_names(
    host: str, opened: list[str]
) -> None:
    url = f"http://{host}:8000"
    users: list[tuple[str, Object]] = [
        ("rules", {"otlpUrl": url}),
        ("gateway", {"extraRulesUrls": [url]}),
        ("gateway", {"auth": {"jwksUrl": url, "issuer": "id", "audience": "teban"}}),
        ("replay", {"replay": {"url": url}}),
    ]
    for name, values in users:
        network = Network(render(REPLAY, LINKERD, values))
        caller = network.pods[name]
        assert network.reaches(caller, Pod("other"), 8000)
        meshed = [Pod(name, linkerd=True) for name in ("games", "tools", "other")]
        assert [pod.namespace for pod in meshed if network.reaches(caller, pod, 8000)] == opened


@pytest.mark.parametrize(
    ("mesh", "system", "port"), [("istio", "istio-system", 15012), ("linkerd", "linkerd", 8080)]
)
def test_every_proxy_reaches_its_control_plane(mesh: str, system: str, port: int) -> None:
    for in_mesh in (False, True):
        network = Network(render(REPLAY, {"mesh": mesh, "migration": {"inMesh": in_mesh}}))
        for name, pod in network.pods.items():
            assert network.connects(pod, Pod(system), port) == (in_mesh or name != "migration")


@pytest.mark.parametrize("mesh", ["none", "istio"])
def test_linkerds_port_stays_shut_without_linkerd(mesh: str) -> None:
    objects = render(REPLAY, {"mesh": mesh, "otlpUrl": "http://collector:4317"})
    assert str(LINKERD_INBOUND) not in str(
        [item for item in objects if item["kind"] == "NetworkPolicy"]
    )
