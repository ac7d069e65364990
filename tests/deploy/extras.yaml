# The optional values that depend on no other.
image: {tag: "1", pullSecrets: [registry]}
database: {directUrlSecret: {name: teban}, filesSecret: database-ca, ports: [5432, 6432]}
auth: {jwtSecret: {name: ""}, jwksUrl: "https://id.example/keys", issuer: id, audience: teban}
extraRulesUrls: ["http://chess:7801"]
otlpUrl: http://collector.telemetry:4317
settings: {TEBAN_LOG: "warn,teban_history=debug"}
metrics: {annotations: false, podMonitor: {enabled: true, labels: {release: prometheus}}}
migration: {inMesh: true}
networkPolicy:
  gatewayFrom: [{ipBlock: {cidr: 10.0.0.0/8}}]
  databaseTo: [{ipBlock: {cidr: 10.1.0.0/16}}]
  extraEgress: [{ports: [{port: 8080}]}]
podLabels: {team: games}
podAnnotations: {note: "a: b"}
nodeSelector: {pool: general}
tolerations: [{key: spot, operator: Exists}]
simulation:
  settings: {TEBAN_MAX_PLAYOUTS: 1000000}
  env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
  nodeSelector: {pool: compute}
  disruptionBudget: {maxUnavailable: 50%}
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: fast, operator: Exists}]}}
