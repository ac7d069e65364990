"""Gives the chart to a real API server."""

import itertools
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from chart import (
    BUCKET,
    CHART,
    OPTIONS,
    REPLAY,
    REQUIRED,
    RETENTION,
    TRANSPORTS,
    Object,
    merged,
    pod_of,
    render,
)
from cluster import VECTORS, Cluster, running_cluster
from processes import CommandFailed, wait_for

DRY_RUN = "create --dry-run=server --validate=strict --warnings-as-errors -f -"
# Made by `helm package` at each release.
RELEASES = Path(__file__).with_name("releases")
RELEASED = merged(REPLAY, OPTIONS[-1])
EVERYTHING = merged(RELEASED, RETENTION, BUCKET)
BUILT_IN = "deployments,services,serviceaccounts,networkpolicies,jobs,cronjobs,pdb,hpa"
needs_crds = pytest.mark.skipif(not VECTORS, reason="needs the CRDs in TEBAN_VECTORS")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def by_name(objects: list[Object]) -> dict[str, Object]:
    return {
        f"{item['apiVersion']} {item['kind']} {item['metadata']['name']}": item for item in objects
    }


def installed(cluster: Cluster, release: str) -> dict[str, Object]:
    custom = cluster.kubectl("get crd -o jsonpath={.items[*].metadata.name}").split()
    kinds = ",".join([BUILT_IN, *custom])
    return by_name(cluster.get(f"{kinds} -l app.kubernetes.io/instance={release}"))


def contains(actual: object, wanted: object) -> bool:
    """Whether `actual` has all of `wanted`. The server adds defaults and drops empty values."""
    if isinstance(wanted, dict) and isinstance(actual, dict):
        return all(contains(actual.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list) and isinstance(actual, list):
        return len(actual) == len(wanted) and all(map(contains, actual, wanted))
    return actual == wanted or (actual is None and not wanted)


def check_installed(cluster: Cluster, release: str, values: Object) -> None:
    """The release is what a fresh render gives, with no hook and nothing older left."""
    rendered = render(values, release=release)
    wanted = by_name([item for item in rendered if "helm.sh/hook" not in annotations_of(item)])
    actual = installed(cluster, release)
    assert actual.keys() == wanted.keys()
    for name, item in wanted.items():
        assert contains(actual[name], item), name
        assert annotations_of(actual[name]) == annotations_of(item), name
        if item["kind"] == "Service":
            protocols = {
                copy["spec"]["ports"][0].get("appProtocol") for copy in (item, actual[name])
            }
            assert len(protocols) == 1, name


def annotations_of(item: Object) -> Object:
    annotations = item["metadata"].get("annotations", {})
    return {key: value for key, value in annotations.items() if not key.startswith("meta.helm.sh/")}


def run_helm_with_migration(
    cluster: Cluster, verb: str, release: str, values: Object, succeed: bool = True
) -> dict[str, Object]:
    """Runs Helm, and ends its hook as the Job controller would. Returns what the hook found."""
    job = f"{release}-migration"
    time = "2030-01-01T00:00:00Z"
    types = ["SuccessCriteriaMet", "Complete"] if succeed else ["FailureTarget", "Failed"]
    status: Object = {
        "startTime": time,
        "conditions": [{"type": kind, "status": "True"} for kind in types],
        **({"succeeded": 1, "completionTime": time} if succeed else {"failed": 4}),
    }

    def started() -> bool:
        # A job that failed earlier stays until Helm replaces it.
        jobs = cluster.get(f"jobs --field-selector metadata.name={job}")
        return any(not found["status"] for found in jobs)

    with ThreadPoolExecutor(1) as pool:
        helm = pool.submit(cluster.helm, verb, release, CHART, "-f", REQUIRED, values=values)
        wait_for("the migration", lambda: helm.done() or started())
        assert not helm.done(), helm.result()
        found = installed(cluster, release)
        patch = json.dumps({"status": status}, separators=(",", ":"))
        cluster.kubectl(f"patch job {job} --subresource=status --type=merge -p {patch}")
        helm.result()
    return found


@needs_crds
def test_every_combination_of_values_is_accepted(cluster: Cluster) -> None:
    combinations = list(itertools.product(TRANSPORTS.values(), *([{}, on] for on in OPTIONS)))
    with ThreadPoolExecutor(2) as pool:
        releases = list(pool.map(lambda layers: render(*layers), combinations))
    releases += [render(values, EVERYTHING, release="x" * 53) for values in TRANSPORTS.values()]
    releases += [render(values, REPLAY, RETENTION) for values in TRANSPORTS.values()]
    distinct = list({json.dumps(item): item for release in releases for item in release}.values())
    assert cluster.kubectl(DRY_RUN, distinct).count("created (server dry run)") == len(distinct)
    print(f"\n{len(combinations)} combinations, {len(distinct)} distinct objects accepted")


@needs_crds
def test_a_misspelt_field_is_refused_in_every_kind(cluster: Cluster) -> None:
    objects = [item for values in TRANSPORTS.values() for item in render(values, EVERYTHING)]
    kinds = {(item["apiVersion"], item["kind"]): item for item in objects if "spec" in item}
    misspelt = [merged(item, {"spec": {"selecter": {}}}) for item in kinds.values()]
    with pytest.raises(CommandFailed) as refusal:
        cluster.kubectl(DRY_RUN, misspelt)
    message = 'strict decoding error: unknown field "spec.selecter"'
    assert str(refusal.value).count(message) == len(kinds)


@pytest.mark.parametrize(
    ("kind", "mistake", "message"),
    [
        ("Deployment", {"template": {"spec": {"restartPolicy": "Never"}}}, "Unsupported value"),
        (
            "Deployment",
            {"template": {"spec": {"securityContext": {"runAsUser": 0}}}},
            "would violate PodSecurity",
        ),
        pytest.param(
            "PeerAuthentication",
            {"mtls": {"mode": "STRICTEST"}},
            "Unsupported value",
            marks=needs_crds,
        ),
        pytest.param(
            "VirtualService",
            {"http": [{"retries": {"atempts": 2}}]},
            "unknown field",
            marks=needs_crds,
        ),
        pytest.param(
            "VirtualService",
            {"http": [{"timeout": "0s"}]},
            "must be a valid duration",
            marks=needs_crds,
        ),
    ],
)
def test_a_mistake_deep_in_a_resource_is_refused(
    cluster: Cluster, kind: str, mistake: Object, message: str
) -> None:
    valid = next(item for item in render(TRANSPORTS["istio"]) if item["kind"] == kind)
    with pytest.raises(CommandFailed, match=message):
        cluster.kubectl(DRY_RUN, [merged(valid, {"spec": mistake})])


@needs_crds
def test_helm_migrates_first_and_can_change_the_mesh(cluster: Cluster) -> None:
    release = "teban"
    found = run_helm_with_migration(cluster, "install", release, EVERYTHING)
    assert {item["kind"] for item in found.values()} == {"ServiceAccount", "NetworkPolicy", "Job"}
    assert {item["metadata"]["name"] for item in found.values()} == {"teban-migration"}
    check_installed(cluster, release, EVERYTHING)

    newer = merged(EVERYTHING, {"image": {"tag": "2"}})
    with pytest.raises(CommandFailed, match="pre-upgrade hooks failed"):
        run_helm_with_migration(cluster, "upgrade", release, newer, succeed=False)
    pods = [pod_of(item) for item in cluster.get("deployments -l app.kubernetes.io/instance=teban")]
    assert {pod["spec"]["containers"][0]["image"] for pod in pods} == {"registry.example/teban:1"}

    for transport in ("linkerd", "istio-ingress", "tls"):
        values = merged(EVERYTHING, TRANSPORTS[transport])
        run_helm_with_migration(cluster, "upgrade", release, values)
        check_installed(cluster, release, values)

    cluster.helm("uninstall", release)
    assert not installed(cluster, release)


@needs_crds
@pytest.mark.parametrize("transport", ["plain", "istio-ingress", "linkerd"])
def test_every_released_chart_upgrades_with_its_old_values(
    cluster: Cluster, transport: str
) -> None:
    charts = sorted(RELEASES.glob("*.tgz"))
    assert charts
    values = merged(RELEASED, TRANSPORTS[transport])
    for number, chart in enumerate(charts):
        release = f"teban-{transport}-{number}"
        cluster.helm("install", release, chart, "--no-hooks", "-f", REQUIRED, values=values)
        cluster.helm("upgrade", release, CHART, "--no-hooks", "--reuse-values")
        check_installed(cluster, release, values)
        cluster.helm("upgrade", release, CHART, "--no-hooks", "--reuse-values", values=RETENTION)
        check_installed(cluster, release, merged(values, RETENTION))
