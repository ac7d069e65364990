{{- with .Values }}
{{- if not (or .auth.jwtSecret.name .auth.jwksUrl) }}
{{- fail "set auth.jwtSecret.name or auth.jwksUrl" }}
{{- end }}
{{- if and .auth.jwksUrl (not (and .auth.issuer .auth.audience)) }}
{{- fail "auth.jwksUrl needs auth.issuer and auth.audience" }}
{{- end }}
{{- if and .auth.guests (not .auth.jwtSecret.name) }}
{{- fail "auth.guests needs auth.jwtSecret.name" }}
{{- end }}
{{- if and (ne .mesh "none") (or .tls.secretName .tls.gatewaySecretName) }}
{{- fail "tls is for mesh: none; a mesh encrypts by itself, and cannot balance calls that it cannot read" }}
{{- end }}
{{- if ne (empty .istio.gateways) (empty .istio.hosts) }}
{{- fail "set both istio.gateways and istio.hosts, or neither" }}
{{- end }}
{{- range $service := list "gateway" "rules" "history" "simulation" }}
{{- $own := get $.Values $service }}
{{- if and $own.autoscaling.enabled (gt (int $own.replicas) (int $own.autoscaling.maxReplicas)) }}
{{- fail (printf "%s.replicas is above its autoscaling.maxReplicas" $service) }}
{{- end }}
{{- range $name := concat (keys $.Values.settings) (keys $own.settings) }}
{{- if hasSuffix "_URL" $name }}
{{- fail (printf "set %s through its own value, so that the network policies know of it" $name) }}
{{- end }}
{{- end }}
{{- end }}
{{- $storage := .replay.storage | default dict }}
{{- if and (or .replay.jobs .replay.webhooks) (not (and .replay.tokenSecret.name (or .replay.claimName $storage.url))) }}
{{- fail "replay.jobs and replay.webhooks need replay.tokenSecret.name, and replay.storage.url or replay.claimName" }}
{{- end }}
{{- if and .replay.claimName $storage.url }}
{{- fail "set replay.storage.url or replay.claimName, not both" }}
{{- end }}
{{- if and $storage.endpoint (not (hasPrefix "s3://" ($storage.url | default ""))) }}
{{- fail "replay.storage.endpoint needs an s3:// URL in replay.storage.url" }}
{{- end }}
{{- range $name, $job := .replay.jobs }}
{{- if and $job.incremental (ne $job.command "verify") }}
{{- fail (printf "replay.jobs.%s.incremental is only for verify; export and stats always are" $name) }}
{{- end }}
{{- end }}
{{- range $name, $webhook := .replay.webhooks }}
{{- if eq (empty $webhook.url) (empty $webhook.urlSecret) }}
{{- fail (printf "replay.webhooks.%s needs exactly one of url and urlSecret" $name) }}
{{- end }}
{{- end }}
{{- if and (.expiry).policies (not (.expiry.tokenSecret).name) }}
{{- fail "expiry.policies needs expiry.tokenSecret.name" }}
{{- end }}
{{- range $name, $policy := (.expiry).policies }}
{{- if and $policy.exportedBy (ne (dig $policy.exportedBy "command" "" $.Values.replay.jobs) "export") }}
{{- fail (printf "expiry.policies.%s.exportedBy must name an export in replay.jobs" $name) }}
{{- end }}
{{- end }}
{{- if and (include "teban.hasReplay" $) .tls.gatewaySecretName (not .replay.url) }}
{{- fail "with tls.gatewaySecretName, set replay.url to a name on that certificate" }}
{{- end }}
{{- end }}
