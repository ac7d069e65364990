{{- if eq .Values.mesh "istio" }}
{{- $istio := .Values.istio }}
{{- $accounts := printf "%s/ns/%s/sa/" $istio.trustDomain .Release.Namespace }}
{{- range $component, $port := include "teban.ports" . | fromYaml }}
{{- $it := list $ $component }}
{{- $host := include "teban.host" $it }}
{{- $public := eq $component "gateway" }}
{{- $caller := print $accounts (include "teban.name" (list $ (ternary "replay" "gateway" $public))) }}
---
apiVersion: security.istio.io/v1
kind: PeerAuthentication
metadata: {{ include "teban.metadata" $it | nindent 2 }}
spec:
  selector:
    matchLabels: {{ include "teban.selector" $it | nindent 6 }}
  mtls: {mode: STRICT}
---
apiVersion: security.istio.io/v1
kind: AuthorizationPolicy
metadata: {{ include "teban.metadata" $it | nindent 2 }}
spec:
  selector:
    matchLabels: {{ include "teban.selector" $it | nindent 6 }}
  action: ALLOW
  rules:
    - from:
        - source: {principals: {{ append (ternary $istio.gatewayPrincipals list $public) $caller | toJson }}}
      to:
        - operation: {ports: [{{ quote $port }}]}
---
apiVersion: networking.istio.io/v1
kind: DestinationRule
metadata: {{ include "teban.metadata" $it | nindent 2 }}
spec:
  host: {{ $host }}
  trafficPolicy:
    tls: {mode: ISTIO_MUTUAL}
    loadBalancer: {simple: LEAST_REQUEST}
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {{ include "teban.metadata" $it | nindent 2 }}
spec:
  {{- if and $public $istio.gateways }}
  hosts: {{ prepend $istio.hosts $host | toJson }}
  gateways: {{ prepend $istio.gateways "mesh" | toJson }}
  {{- else }}
  hosts: [{{ $host }}]
  {{- end }}
  http:
    {{- range $route := list "streams" "calls" }}
    - name: {{ $route }}
      {{- if eq $route "streams" }}
      # Istio sets no time-out unless it is given one.
      match: [{uri: {regex: {{ include "teban.streams" . | squote }}}}]
      {{- else }}
      timeout: 60s
      {{- end }}
      route:
        - destination: {host: {{ $host }}, port: {number: {{ $port }}}}
      retries:
        attempts: 2
        {{- /* A client's write may have no request id; the gateway's own calls are all safe to retry. */}}
        retryOn: connect-failure,refused-stream{{ if not $public }},reset,unavailable{{ end }}
    {{- end }}
{{- end }}
{{- end }}
