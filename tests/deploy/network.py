"""Who can call whom, by the documented rules of network policies and of Linkerd's own."""

from dataclasses import dataclass, field

from chart import Object, pod_of

LINKERD_INBOUND = 4143
LINKERD_ADMIN = 4191


@dataclass
class Pod:
    namespace: str
    labels: Object = field(default_factory=dict)
    linkerd: bool = False
    account: str = "default"
    ports: dict[str, int] = field(default_factory=dict)
    skipped: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, workload: Object) -> "Pod":
        pod = pod_of(workload)
        (container,) = pod["spec"]["containers"]
        annotations = pod["metadata"]["annotations"]
        skipped = annotations.get("config.linkerd.io/skip-inbound-ports", "").split(",")
        return cls(
            "games",
            pod["metadata"]["labels"],
            annotations.get("linkerd.io/inject") == "enabled",
            pod["spec"]["serviceAccountName"],
            {port["name"]: port["containerPort"] for port in container.get("ports", [])},
            [int(port) for port in skipped if port],
        )


def matches(selector: Object, labels: Object) -> bool:
    for expression in selector.get("matchExpressions", []):
        assert expression["operator"] == "NotIn"
        if labels.get(expression["key"]) in expression["values"]:
            return False
    return bool(selector.get("matchLabels", {}).items() <= labels.items())


def is_peer(peer: Object, pod: Pod) -> bool:
    """No pod is in an ipBlock here."""
    own = {"matchLabels": {"kubernetes.io/metadata.name": "games"}}
    return (
        "ipBlock" not in peer
        and matches(
            peer.get("namespaceSelector", own), {"kubernetes.io/metadata.name": pod.namespace}
        )
        and matches(peer.get("podSelector", {}), pod.labels)
    )


class Network:
    def __init__(self, objects: list[Object]) -> None:
        self.objects = objects
        pods = (Pod.of(item) for item in objects if item["kind"] in ("Deployment", "Job"))
        self.pods = {pod.labels["app.kubernetes.io/component"]: pod for pod in pods}

    def selecting(self, kind: str, pod: Pod) -> list[Object]:
        found = [item for item in self.objects if item["kind"] == kind and pod.namespace == "games"]
        return [policy for policy in found if matches(policy["spec"]["podSelector"], pod.labels)]

    def allows(self, own: Pod, direction: str, peer: Pod, port: int) -> bool:
        side = {"ingress": "from", "egress": "to"}[direction]
        policies = self.selecting("NetworkPolicy", own)
        return not policies or any(
            ("ports" not in rule or {"port": port} in rule["ports"])
            and (not rule.get(side) or any(is_peer(allowed, peer) for allowed in rule[side]))
            for policy in policies
            for rule in policy["spec"].get(direction, [])
        )

    def connects(self, caller: Pod, callee: Pod, port: int) -> bool:
        leaves = self.allows(caller, "egress", callee, port)
        return leaves and self.allows(callee, "ingress", caller, port)

    def linkerd_admits(self, caller: Pod, callee: Pod, port: int) -> bool:
        """A port with no Server is open, as it is in a default installation."""
        servers = self.selecting("Server", callee)
        server = next(
            (server for server in servers if callee.ports[server["spec"]["port"]] == port), None
        )
        if server is None:
            return True
        accounts = [
            reference["name"]
            for policy in self.objects
            if policy["kind"] == "AuthorizationPolicy"
            and policy["spec"]["targetRef"]["name"] == server["metadata"]["name"]
            for reference in policy["spec"]["requiredAuthenticationRefs"]
        ]
        access = server["spec"]["accessPolicy"]
        is_authorized = access.endswith("-authenticated") or (
            caller.namespace == "games" and caller.account in accounts
        )
        return access.endswith("-unauthenticated") or (caller.linkerd and is_authorized)

    def tunnels(self, caller: Pod, callee: Pod, port: int) -> bool:
        """Whether Linkerd's inbound port leads to this one."""
        enters = self.connects(caller, callee, LINKERD_INBOUND)
        return enters and self.linkerd_admits(caller, callee, port)

    def reaches(self, caller: Pod, callee: Pod, port: int) -> bool:
        if not callee.linkerd or port in callee.skipped:
            return self.connects(caller, callee, port)
        if caller.linkerd and port != LINKERD_ADMIN:
            return self.tunnels(caller, callee, port)
        return self.connects(caller, callee, port) and self.linkerd_admits(caller, callee, port)
