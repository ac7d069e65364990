image:
  # Required: the repository to which you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The chart holds no secret values. Each {name, key} refers to a Secret that you create before installing.
# Required: the secret with which the gateway authenticates to the other services.
serviceSecret: {name: "", key: service-secret}

database:
  # Required: the postgres:// URL.
  urlSecret: {name: "", key: database-url}
  # A URL that bypasses PgBouncer, for migrations and LISTEN.
  directUrlSecret: {name: "", key: direct-database-url}
  # A Secret to mount at /etc/teban/database, with the files that the URL's sslrootcert, sslcert and sslkey name.
  filesSecret: ""
  # The database's ports, to which the network policies allow egress.
  ports: [5432]

# To verify players' tokens, set jwtSecret, or jwksUrl with issuer and audience, or both.
auth:
  jwtSecret: {name: "", key: jwt-secret}
  jwksUrl: ""
  issuer: ""
  audience: ""
  # Lets anyone play as a guest. This needs jwtSecret.
  guests: false

# The service mesh: none, istio or linkerd.
mesh: none

istio:
  namespace: istio-system
  trustDomain: cluster.local
  # Who may call the gateway, besides the replay jobs. "*" is any workload in the mesh.
  gatewayPrincipals: ["*"]
  # Istio Gateways, as NAMESPACE/NAME, and the public names that they route to teban.
  gateways: []
  hosts: []

linkerd:
  namespace: linkerd
  # Who may call the gateway. all-unauthenticated admits a load balancer outside the mesh.
  gatewayAccess: all-authenticated
  # How many times a unary call from the gateway is retried on UNAVAILABLE. With 0, the chart needs no GRPCRoute.
  retries: 2

# TLS without a mesh.
tls:
  # A Secret with tls.crt, tls.key and ca.crt. The certificate must cover the names of the release's four Services.
  secretName: ""
  # A Secret with a publicly trusted tls.crt and tls.key, which the gateway serves instead.
  gatewaySecretName: ""

# After SIGTERM a pod keeps serving for drainSeconds, and then gives calls in progress graceSeconds to finish.
drainSeconds: 10
graceSeconds: 10

# Rules services for your own games, and an optional secret with which the gateway authenticates to them.
extraRulesUrls: []
extraRulesSecret: {name: "", key: extra-rules-secret}

# Further TEBAN_* variables for all four services. A service's own settings take precedence.
settings: {}

# The URL of an OTLP collector for traces.
otlpUrl: ""

metrics:
  # Adds prometheus.io/* annotations to the pods.
  annotations: true
  # Creates a PodMonitor for the Prometheus operator.
  podMonitor: {enabled: false, labels: {}}

networkPolicy:
  enabled: true
  # The NetworkPolicy peers that may call the gateway, and that may scrape metrics. An empty list allows any peer.
  gatewayFrom: []
  metricsFrom: [{namespaceSelector: {}}]
  # The peers at which Postgres is reached. An empty list allows any peer.
  # With Linkerd, a meshed Postgres in another namespace must be listed here.
  databaseTo: []
  # Further egress rules for every pod. With Linkerd, a meshed peer is reached at port 4143.
  extraEgress: []

migration:
  enabled: true
  # Gives the migration Job a sidecar proxy. Set this if Postgres is inside the mesh.
  inMesh: false
  deadlineSeconds: 600
  resources:
    requests: {cpu: 100m, memory: 64Mi}
    limits: {memory: 256Mi}

replay:
  # An entry without a schedule becomes an Indexed Job. One with a schedule becomes a CronJob that creates such Jobs:
  #   audit: {command: verify, partitions: 4, schedule: "@hourly", incremental: true}
  #   tables: {command: export, partitions: 2, schedule: "0 3 * * *", args: [--game, shogi]}
  jobs: {}
  # Each entry becomes a Deployment with one replica, which runs `teban replay forward` and signs with the secret:
  #   results: {url: "https://studio.example/teban", secret: {name: teban, key: webhook-secret}, args: [--from-now]}
  # For a URL that holds a token, give urlSecret: {name: teban, key: webhook-url} in place of url. The network policy then
  # opens port 443; allow any other port in networkPolicy.extraEgress.
  webhooks: {}
  # A token with the scope feed.
  tokenSecret: {name: "", key: feed-token}
  # Checkpoints and exports are kept in object storage, or else on the volume of claimName.
  storage:
    # s3://BUCKET/PATH, gs://BUCKET/PATH or az://CONTAINER/PATH.
    url: ""
    # The http(s) URL of a store that speaks S3 and is not Amazon's.
    endpoint: ""
    # A Secret whose keys become variables, such as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
    secretName: ""
    # Further Kubernetes environment variables, such as {name: AWS_REGION, value: eu-west-1}.
    env: []
    # For workload identity in place of a Secret.
    serviceAccountAnnotations: {}
    podLabels: {}
  # A ReadWriteMany volume claim that supports file locks. It is mounted at /data.
  claimName: ""
  # The URL that the pods call. Empty means the gateway's Service. Required if tls.gatewaySecretName is set.
  url: ""
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {memory: 1Gi}

# Nothing expires unless there is a policy. The pods use replay's url, resources and storage.
expiry:
  # Each entry becomes a CronJob that runs `teban match expire`, which removes finished matches for good:
  #   guests: {schedule: "@daily", finishedBefore: 30d, guests: true}
  #   blitz: {schedule: "@daily", finishedBefore: 365d, game: shogi, labels: {pool: blitz}, exportedBy: tables, dryRun: true}
  # finishedBefore is a sum such as 90d or 1y26w, in the units y, w, d, h, m, s and ms. m is minutes, not months.
  # exportedBy names an export in replay.jobs, and spares the matches that it has not written yet.
  policies: {}
  # A token with the scope host.
  tokenSecret: {name: "", key: host-token}

# These apply to every pod, including those of Jobs.
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []

gatewayService:
  type: ClusterIP
  annotations: {}

# Each service also takes nodeSelector, tolerations and affinity, and `env`, a list of Kubernetes
# environment variables for values that need valueFrom. With autoscaling on, replicas is the minimum.
gateway:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 10, cpuPercent: 70}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {memory: 1Gi}
  settings: {}

rules:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 10, cpuPercent: 70}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  resources:
    requests: {cpu: 250m, memory: 64Mi}
    limits: {memory: 512Mi}
  settings: {}

history:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 4, cpuPercent: 70}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  resources:
    requests: {cpu: 250m, memory: 128Mi}
    limits: {memory: 512Mi}
  settings: {}

simulation:
  replicas: 2
  autoscaling: {enabled: false, maxReplicas: 10, cpuPercent: 70}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  resources:
    requests: {cpu: "1", memory: 128Mi}
    limits: {cpu: "2", memory: 1Gi}
  settings: {}
