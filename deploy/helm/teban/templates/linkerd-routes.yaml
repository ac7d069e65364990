{{- /* An upgrade with --reuse-values may come without this value. */}}
{{- $retries := dig "retries" 2 .Values.linkerd | int }}
{{- if and (eq .Values.mesh "linkerd") $retries }}
{{- /* The streaming methods are listed by name, because Linkerd refuses a pattern. */}}
{{- $streams := dict
  "rules" list
  "history" (list "WatchMatch" "WatchMatches" "WatchPlayer" "ReadFeed" "Attend" "Tunnel")
  "simulation" (list "Analyze" "Review" "SolveMate" "OptimizeSkills") }}
{{- /* The gateway has no route: a client's write may have no request id, and a GRPCRoute would shut out HTTP/1.1. */}}
{{- range $component, $methods := $streams }}
{{- $it := list $ $component }}
{{- $host := include "teban.host" $it }}
{{- $port := include "teban.port" $it }}
{{- range $route := ternary (list "calls") (list "calls" "streams") (empty $methods) }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata:
  name: {{ include "teban.name" $it }}-{{ $route }}
  {{- include "teban.labels" $it | nindent 2 }}
  {{- /* With retries, Linkerd holds back a response's headers until its first message, so a quiet stream would not open. */}}
  {{- if eq $route "calls" }}
  annotations:
    retry.linkerd.io/grpc: unavailable
    retry.linkerd.io/limit: {{ quote $retries }}
  {{- end }}
spec:
  parentRefs: [{group: "", kind: Service, name: {{ $host }}, port: {{ $port }}}]
  rules:
    - backendRefs: [{name: {{ $host }}, port: {{ $port }}}]
      {{- if eq $route "streams" }}
      matches:
        {{- range $methods }}
        - method: {service: teban.{{ $component }}.v1.{{ title $component }}Service, method: {{ . }}}
        {{- end }}
      {{- end }}
{{- end }}
{{- end }}
{{- end }}
