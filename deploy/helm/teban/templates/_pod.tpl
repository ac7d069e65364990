{{/* A pod's metadata, and its spec up to the containers. */}}
{{- define "teban.pod" -}}
{{- $ := first . }}
{{- $component := last . }}
{{- $serves := hasKey (include "teban.ports" . | fromYaml) $component }}
{{- $own := ternary (get $.Values $component) dict $serves }}
{{- $meshed := or (ne $component "migration") $.Values.migration.inMesh }}
{{- $labels := merge (include "teban.selector" . | fromYaml) $.Values.podLabels }}
{{- $notes := dict }}
{{- if and $serves $.Values.metrics.annotations }}
{{- $notes = dict "prometheus.io/scrape" "true" "prometheus.io/port" "9090" "prometheus.io/path" "/metrics" }}
{{- end }}
{{- /* A native sidecar starts before the program and stops after it. Probes and scrapes bypass it. */}}
{{- if eq $.Values.mesh "istio" }}
{{- $_ := set $labels "sidecar.istio.io/inject" (toString $meshed) }}
{{- /* Istio names a service by these labels, or else by app.kubernetes.io/name, which all the pods share. */}}
{{- $_ = merge $labels (dict "service.istio.io/canonical-name" (include "teban.name" .) "app" (include "teban.name" .)) }}
{{- $_ = set $notes "sidecar.istio.io/nativeSidecar" "true" }}
{{- $_ = set $notes "traffic.sidecar.istio.io/excludeInboundPorts" "7710,9090" }}
{{- $_ = set $notes "proxy.istio.io/config" (printf "{holdApplicationUntilProxyStarts: true, terminationDrainDuration: %ds}" (add $.Values.drainSeconds $.Values.graceSeconds)) }}
{{- else if eq $.Values.mesh "linkerd" }}
{{- $_ := set $notes "linkerd.io/inject" (ternary "enabled" "disabled" $meshed) }}
{{- $_ = set $notes "config.linkerd.io/proxy-enable-native-sidecar" "true" }}
{{- /* The annotation had this name before Linkerd 2.20. */}}
{{- $_ = set $notes "config.alpha.linkerd.io/proxy-enable-native-sidecar" "true" }}
{{- $_ = set $notes "config.linkerd.io/skip-inbound-ports" "7710,9090" }}
{{- end -}}
metadata:
  labels: {{ toYaml $labels | nindent 4 }}
  annotations: {{ merge (deepCopy $.Values.podAnnotations) $notes | toYaml | nindent 4 }}
spec:
  serviceAccountName: {{ include "teban.name" . }}
  automountServiceAccountToken: false
  # A Service named teban-gateway would add variables that begin like teban's own.
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    fsGroup: 65532
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  {{- with $.Values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- with $own.nodeSelector | default $.Values.nodeSelector }}
  nodeSelector: {{ toJson . }}
  {{- end }}
  {{- with $own.tolerations | default $.Values.tolerations }}
  tolerations: {{ toJson . }}
  {{- end }}
  {{- with $own.affinity }}
  affinity: {{ toJson . }}
  {{- end }}
{{- end }}

{{- define "teban.container" -}}
{{- $ := first . -}}
name: {{ last . }}
image: {{ printf "%s:%s" $.Values.image.repository ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $.Values.image.pullPolicy }}
resources: {{ (get $.Values (last .)).resources | toJson }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes a map from variables to values or secret references, and leaves the empty ones out. */}}
{{- define "teban.env" -}}
{{- range $name, $value := . }}
{{- if kindIs "map" $value }}
{{- if $value.name }}
- {name: {{ quote $name }}, valueFrom: {secretKeyRef: {{ toJson $value }}}}
{{- end }}
{{- else if not (kindIs "string" $value) }}
{{- /* toString would write a million as 1e+06. */}}
- {name: {{ quote $name }}, value: {{ toJson $value | quote }}}
{{- else if $value }}
- {name: {{ quote $name }}, value: {{ quote $value }}}
{{- end }}
{{- end }}
{{- end }}

{{/* The next two templates take a map from folders in /etc/teban to Secret names. For `ca`, only ca.crt is mounted. */}}
{{- define "teban.mounts" -}}
{{- range $folder, $secret := . }}
{{- if $secret }}
- {name: {{ $folder }}, mountPath: /etc/teban/{{ $folder }}, readOnly: true}
{{- end }}
{{- end }}
{{- end }}

{{- define "teban.volumes" -}}
{{- range $folder, $secret := . }}
{{- if $secret }}
- name: {{ $folder }}
  secret:
    secretName: {{ quote $secret }}
    {{- /* Mode 0440, or history would refuse an sslkey. The pod reads the files through its fsGroup. */}}
    defaultMode: 288
    {{- if eq $folder "ca" }}
    items: [{key: ca.crt, path: ca.crt}]
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
