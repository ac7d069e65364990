{{- if eq .Values.mesh "linkerd" }}
{{- range $component, $_ := include "teban.ports" . | fromYaml }}
{{- $it := list $ $component }}
---
apiVersion: policy.linkerd.io/v1beta3
kind: Server
metadata: {{ include "teban.metadata" $it | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{ include "teban.selector" $it | nindent 6 }}
  port: grpc
  {{- /* The gateway also answers HTTP/1.1, so Linkerd must detect the protocol on its port. */}}
  {{- if ne $component "gateway" }}
  proxyProtocol: gRPC
  {{- end }}
  accessPolicy: {{ ternary $.Values.linkerd.gatewayAccess "deny" (eq $component "gateway") }}
{{- /* Probes and scrapes bypass the proxy. Deny these ports in it, or port 4143 would evade the network policies. */}}
{{- range $port := list "grpc-probe" "http-metrics" }}
---
apiVersion: policy.linkerd.io/v1beta3
kind: Server
metadata:
  name: {{ include "teban.name" $it }}-{{ $port }}
  {{- include "teban.labels" $it | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{ include "teban.selector" $it | nindent 6 }}
  port: {{ $port }}
  accessPolicy: deny
{{- end }}
{{- if ne $component "gateway" }}
---
apiVersion: policy.linkerd.io/v1alpha1
kind: AuthorizationPolicy
metadata: {{ include "teban.metadata" $it | nindent 2 }}
spec:
  targetRef: {group: policy.linkerd.io, kind: Server, name: {{ include "teban.name" $it }}}
  requiredAuthenticationRefs:
    - {kind: ServiceAccount, name: {{ include "teban.name" (list $ "gateway") }}}
{{- end }}
{{- end }}
{{- end }}
