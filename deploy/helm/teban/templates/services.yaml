{{- range $component, $port := include "teban.ports" . | fromYaml }}
{{- $it := list $ $component }}
{{- $public := eq $component "gateway" }}
{{- $tls := or $.Values.tls.secretName (and $public $.Values.tls.gatewaySecretName) }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "teban.host" $it }}
  {{- include "teban.labels" $it | nindent 2 }}
  {{- if $public }}
  annotations: {{ toJson $.Values.gatewayService.annotations }}
  {{- end }}
spec:
  {{- if $public }}
  type: {{ $.Values.gatewayService.type }}
  {{- else if eq $.Values.mesh "none" }}
  clusterIP: None
  {{- end }}
  selector: {{ include "teban.selector" $it | nindent 4 }}
  ports:
    - name: grpc
      port: {{ $port }}
      targetPort: grpc
      {{- /* Linkerd treats `grpc` as opaque TCP. With h2c it blocks HTTP/1.1, which the gateway also serves. */}}
      {{- if eq $.Values.mesh "istio" }}
      appProtocol: grpc
      {{- else if not (or $tls (and $public (eq $.Values.mesh "linkerd"))) }}
      appProtocol: kubernetes.io/h2c
      {{- end }}
{{- end }}
