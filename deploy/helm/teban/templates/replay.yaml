{{/* A Job's spec. Takes (list $ NAME JOB). */}}
{{- define "teban.replay" -}}
{{- $ := first . }}
{{- $name := index . 1 }}
{{- $job := last . }}
{{- $count := $job.partitions | default 1 }}
{{- $path := printf "%s/%s" (include "teban.storage" $) $name }}
{{- $output := list "--checkpoint" (printf "%s-$(INDEX)-of-%v.json" $path $count) }}
{{- if eq $job.command "export" }}{{ $output = list "--out" $path }}{{ end }}
{{- /* Its checkpoint has a name of its own, so that the value can be changed. */}}
{{- if $job.incremental }}{{ $output = list "--incremental" "--checkpoint" (printf "%s-incremental-$(INDEX)-of-%v.json" $path $count) }}{{ end -}}
completionMode: Indexed
completions: {{ $count }}
parallelism: {{ $count }}
backoffLimitPerIndex: 3
template:
  {{- include "teban.replayPod" (list $ (dict
    "command" (list "teban" "replay" $job.command)
    "args" (concat (list "--json") $output ($job.args | default list))
    "env" (dict "TEBAN_PARTITION" (printf "$(INDEX)/%v" $count) "TEBAN_TOKEN" $.Values.replay.tokenSecret)
    "isIndexed" true
    "needsStorage" true)) | nindent 2 }}
    restartPolicy: Never
{{- end }}

{{- $it := list $ "replay" }}
{{- if include "teban.hasReplay" . }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "teban.metadata" $it | nindent 2 }}
  {{- with (.Values.replay.storage).serviceAccountAnnotations }}
  annotations: {{ toJson . }}
  {{- end }}
{{- end }}
{{- range $name, $job := .Values.replay.jobs }}
{{- $spec := include "teban.replay" (list $ $name $job) }}
---
apiVersion: batch/v1
{{- if $job.schedule }}
kind: CronJob
metadata:
  name: {{ include "teban.name" (list $ (print "replay-" $name)) }}
  {{- include "teban.labels" $it | nindent 2 }}
spec:
  schedule: {{ quote $job.schedule }}
  # Two runs cannot share a checkpoint.
  concurrencyPolicy: Forbid
  jobTemplate:
    spec: {{ $spec | nindent 6 }}
{{- else }}
kind: Job
metadata:
  # A Job cannot be changed, so a changed one gets a new name.
  name: {{ include "teban.name" (list $ (print "replay-" $name)) }}-{{ sha256sum $spec | trunc 6 }}
  {{- include "teban.labels" $it | nindent 2 }}
spec: {{ $spec | nindent 2 }}
{{- end }}
{{- end }}
