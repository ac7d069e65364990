"""Renders the chart."""

import json
from pathlib import Path
from typing import Any

import yaml
from processes import DEPLOY, PORTS, run

Object = dict[str, Any]
CHART = DEPLOY / "helm/teban"
REQUIRED = Path(__file__).with_name("required.yaml")

TRANSPORTS: dict[str, Object] = {
    "plain": {},
    "tls": {"tls": {"secretName": "tls"}},
    "public-tls": {
        "tls": {"secretName": "tls", "gatewaySecretName": "public"},
        "replay": {"url": "https://teban.example"},
        "gatewayService": {"type": "LoadBalancer", "annotations": {"a": "b"}},
    },
    "istio": {"mesh": "istio"},
    "istio-ingress": {
        "mesh": "istio",
        "istio": {"gateways": ["edge/public"], "hosts": ["teban.example"]},
    },
    "linkerd": {"mesh": "linkerd"},
}
REPLAY: Object = {
    "replay": {
        "tokenSecret": {"name": "teban"},
        "claimName": "data",
        "jobs": {
            "audit": {"command": "verify", "partitions": 2},
            "ratings": {"command": "stats", "schedule": "@daily", "args": ["--game", "shogi"]},
            "tables": {"command": "export", "schedule": "0 3 * * *", "partitions": 2},
        },
    }
}
WEBHOOK_SECRET = {"name": "teban", "key": "webhook-secret"}
WEBHOOK_URL_SECRET = {"name": "teban", "key": "webhook-url"}
# With REPLAY. Release 1's chart has none of these values.
RETENTION: Object = {
    "replay": {
        "jobs": {"audit": {"incremental": True}},
        "webhooks": {
            "results": {"url": "https://studio.example:8443/in", "secret": WEBHOOK_SECRET}
        },
    },
    "expiry": {
        "tokenSecret": {"name": "teban"},
        "policies": {
            "guests": {"schedule": "@daily", "finishedBefore": "0s", "guests": True},
            "blitz": {
                "schedule": "@daily",
                "finishedBefore": "0s",
                "game": "shogi",
                "labels": {"pool": "blitz"},
                "exportedBy": "tables",
            },
        },
    },
}
BUCKET: Object = {
    "replay": {
        "claimName": "",
        "storage": {
            "url": "s3://games/teban/",
            "endpoint": "http://seaweed.storage:8333",
            "secretName": "bucket",
            "env": [{"name": "AWS_REGION", "value": "eu-west-1"}],
            "serviceAccountAnnotations": {"eks.amazonaws.com/role-arn": "role"},
            "podLabels": {"azure.workload.identity/use": "true"},
        },
    }
}
OPTIONS: list[Object] = [
    REPLAY,
    {"networkPolicy": {"enabled": False}},
    {"migration": {"enabled": False}},
    {
        service: {"autoscaling": {"enabled": True}, "disruptionBudget": {"enabled": False}}
        for service in PORTS
    },
    yaml.safe_load(REQUIRED.with_name("extras.yaml").read_text()),
]


def webhook(**fields: object) -> Object:
    entry = {"secret": WEBHOOK_SECRET, **fields}
    return merged(REPLAY, {"replay": {"webhooks": {"results": entry}}})


def merged(*layers: Object) -> Object:
    values: Object = {}
    for layer in layers:
        for key, value in layer.items():
            values[key] = merged(values.get(key, {}), value) if isinstance(value, dict) else value
    return values


def helm(*command: str | Path, values: Object) -> str:
    flags = ["--namespace", "games", "--kube-version", "1.34.0", "-f", "-"]
    return run("helm", *command, "-f", REQUIRED, *flags, input=json.dumps(values))


def render(*layers: Object, release: str = "teban") -> list[Object]:
    text = helm("template", release, CHART, values=merged(*layers))
    return [item for item in yaml.load_all(text, yaml.CSafeLoader) if item]


def pod_of(workload: Object) -> Object:
    pod: Object = workload["spec"].get("jobTemplate", workload)["spec"]["template"]
    return pod


def selects(selector: Object, pod: Object) -> bool:
    return bool(selector.items() <= pod["metadata"]["labels"].items())
