{{/* Most templates take (list $ COMPONENT). */}}

{{- define "teban.ports" -}}
{gateway: 7700, rules: 7701, history: 7702, simulation: 7703}
{{- end }}

{{- define "teban.port" -}}
{{ get (include "teban.ports" . | fromYaml) (last .) }}
{{- end }}

{{/* The paths of the calls that get no time-out. deploy/envoy.yaml has the same pattern. */}}
{{- define "teban.streams" -}}
/[^/]+/(Watch[^/]*|FindMatch|ReadFeed|Attend|Tunnel)|/[^/]+\.SimulationService/[^/]+
{{- end }}

{{/* A long release name is cut to leave room for a CronJob's suffixes, and a hash keeps it distinct. */}}
{{- define "teban.name" -}}
{{- $name := (first .).Release.Name }}
{{- if not (contains "teban" $name) }}{{ $name = print $name "-teban" }}{{ end }}
{{- if gt (len $name) 30 }}{{ $name = print (trunc 24 $name) (sha256sum $name | trunc 6) }}{{ end }}
{{- $name }}-{{ last . }}
{{- end }}

{{/*
Without a mesh the gateway balances over a headless Service's addresses; Linkerd would neither balance
nor retry there. The name differs because an upgrade cannot change a Service's clusterIP.
*/}}
{{- define "teban.host" -}}
{{ include "teban.name" . }}{{ if and (eq (first .).Values.mesh "none") (ne (last .) "gateway") }}-headless{{ end }}
{{- end }}

{{- define "teban.url" -}}
http{{ if (first .).Values.tls.secretName }}s{{ end }}://{{ include "teban.host" . }}:{{ include "teban.port" . }}
{{- end }}

{{- define "teban.release" -}}
app.kubernetes.io/name: teban
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "teban.selector" -}}
{{ include "teban.release" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "teban.labels" -}}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "teban.selector" . | nindent 2 }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "teban.metadata" -}}
name: {{ include "teban.name" . }}
{{ include "teban.labels" . }}
{{- end }}

{{/* Takes the hook's weight. */}}
{{- define "teban.hook" -}}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: {{ quote . }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}
