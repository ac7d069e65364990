{{/* The namespace that a host name points to, if it can be a Service's. Takes (list $ HOST). */}}
{{- define "teban.namespaceOf" -}}
{{- $host := lower (last .) }}
{{- if not (contains "." $host) }}
{{- (first .).Release.Namespace }}
{{- else if regexMatch `^[a-z0-9-]+\.[a-z0-9-]+$|\.svc(\.|$)` $host }}
{{- regexReplaceAll `\.svc(\..*)?$` $host "" | splitList "." | last }}
{{- end }}
{{- end }}

{{- $v := .Values }}
{{- if $v.networkPolicy.enabled }}
{{- $ports := include "teban.ports" . | fromYaml }}
{{- $components := keys $ports | sortAlpha }}
{{- if $v.migration.enabled }}{{ $components = append $components "migration" }}{{ end }}
{{- if include "teban.hasReplay" . }}{{ $components = append $components "replay" }}{{ end }}
{{- range $component := $components }}
{{- $it := list $ $component }}
{{- $mesh := ternary $v.mesh "none" (or (ne $component "migration") $v.migration.inMesh) }}
{{- /* Linkerd proxies call each other on this port, whatever the destination port. linkerd.yaml protects each port. */}}
{{- $proxy := ternary (list (dict "port" 4143)) list (eq $mesh "linkerd") }}
{{- $callees := list }}
{{- $urls := list }}
{{- if eq $component "gateway" }}
{{- $callees = list "rules" "history" "simulation" }}
{{- $urls = append $v.extraRulesUrls $v.auth.jwksUrl }}
{{- else if eq $component "replay" }}
{{- $callees = list "gateway" }}
{{- $urls = list $v.replay.url }}
{{- $urls = append $urls ($v.replay.storage).endpoint }}
{{- /* The chart cannot read a URL that is in a Secret, so it assumes the port of HTTPS. */}}
{{- range $v.replay.webhooks }}{{ $urls = append $urls (.url | default "https://unknown.invalid.") }}{{ end }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "teban.metadata" $it | nindent 2 }}
  {{- if eq $component "migration" }}
  {{- include "teban.hook" -1 | nindent 2 }}
  {{- end }}
spec:
  podSelector:
    matchLabels: {{ include "teban.selector" $it | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- if hasKey $ports $component }}
  {{- $urls = append $urls $v.otlpUrl }}
  ingress:
    - ports: {{ prepend $proxy (dict "port" (get $ports $component)) | toJson }}
      {{- if ne $component "gateway" }}
      from:
        - podSelector: {matchLabels: {{ include "teban.selector" (list $ "gateway") | fromYaml | toJson }}}
      {{- else if $v.networkPolicy.gatewayFrom }}
      from:
        - podSelector: {matchLabels: {{ include "teban.selector" (list $ "replay") | fromYaml | toJson }}}
        {{- toYaml $v.networkPolicy.gatewayFrom | nindent 8 }}
      {{- end }}
    - from: {{ toJson $v.networkPolicy.metricsFrom }}
      ports:
        - port: 9090
        {{- /* The proxy's own metrics. */}}
        {{- range get (dict "none" list "istio" (list 15020 15090) "linkerd" (list 4191)) $v.mesh }}
        - port: {{ . }}
        {{- end }}
  {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- range $callees }}
    - ports: {{ prepend $proxy (dict "port" (get $ports .)) | toJson }}
      to:
        - podSelector: {matchLabels: {{ include "teban.selector" (list $ .) | fromYaml | toJson }}}
    {{- end }}
    {{- /* A network policy cannot name a host, so each URL opens its port to any host. */}}
    {{- range compact $urls }}
    {{- $url := urlParse . }}
    - ports: [{port: {{ regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (ternary 443 80 (eq $url.scheme "https")) }}}]
    {{- with and $proxy (include "teban.namespaceOf" (list $ $url.hostname)) }}
    - ports: {{ toJson $proxy }}
      to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {{ quote . }}}}
    {{- end }}
    {{- end }}
    {{- if and (eq $component "replay") ($v.replay.storage).url (not $v.replay.storage.endpoint) }}
    {{- /* A cloud's own store, and its token service. */}}
    - ports: [{port: 443}]
    {{- end }}
    {{- if has $component (list "history" "migration") }}
    - to: {{ toJson $v.networkPolicy.databaseTo }}
      ports:
        {{- range $v.database.ports }}
        - port: {{ . }}
        {{- end }}
    {{- if $proxy }}
    {{- /* This port leads to every port of a pod, so egress to it is always restricted to specific peers. */}}
    {{- $others := dict "key" "app.kubernetes.io/name" "operator" "NotIn" "values" (list "teban") }}
    - ports: {{ toJson $proxy }}
      to: {{ $v.networkPolicy.databaseTo | default (list (dict "podSelector" (dict "matchExpressions" (list $others)))) | toJson }}
    {{- end }}
    {{- end }}
    {{- if ne $mesh "none" }}
    - to:
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {{ (get $v $v.mesh).namespace | quote }}}}
    {{- end }}
    {{- range $v.networkPolicy.extraEgress }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
{{- end }}
