{{/* The replay jobs, the webhooks and the expiry are the component `replay`, with one identity and one network policy. */}}

{{/* Not empty if there is any of them. An upgrade with --reuse-values may come without the newer values. */}}
{{- define "teban.hasReplay" -}}
{{ if or .Values.replay.jobs .Values.replay.webhooks (.Values.expiry).policies }}true{{ end }}
{{- end }}

{{/* The folder or URL under which checkpoints and exports are kept. */}}
{{- define "teban.storage" -}}
{{ (.Values.replay.storage).url | default "/data" | trimSuffix "/" }}
{{- end }}

{{/*
A pod's metadata and spec, but for its restartPolicy. Takes (list $ POD), where POD has command, args, env, and optionally
labels, isIndexed and needsStorage.
*/}}
{{- define "teban.replayPod" -}}
{{- $ := first . }}
{{- $pod := last . }}
{{- $replay := $.Values.replay }}
{{- $it := list $ "replay" }}
{{- $files := dict "ca" (ternary $.Values.tls.secretName "" (empty $replay.url)) }}
{{- $storage := ternary ($replay.storage | default dict) dict $pod.needsStorage }}
{{- $claim := and $pod.needsStorage (not $storage.url) }}
{{- $base := include "teban.pod" $it | fromYaml }}
{{- $_ := merge $base.metadata.labels ($pod.labels | default dict) ($storage.podLabels | default dict) -}}
metadata: {{ toYaml $base.metadata | nindent 2 }}
spec:
  {{- toYaml $base.spec | nindent 2 }}
  containers:
    - command: {{ toJson $pod.command }}
      args: {{ toJson $pod.args }}
      {{- include "teban.container" $it | nindent 6 }}
      {{- with $storage.secretName }}
      envFrom: [{secretRef: {name: {{ quote . }}}}]
      {{- end }}
      env:
        {{- if $pod.isIndexed }}
        - name: INDEX
          valueFrom:
            fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}
        {{- end }}
        {{- include "teban.env" (merge $pod.env (dict
          "TEBAN_URL" ($replay.url | default (include "teban.url" (list $ "gateway")))
          "TEBAN_TLS_CA" (and $files.ca "/etc/teban/ca/ca.crt")
          "AWS_ENDPOINT" ($storage.endpoint | default ""))) | trim | nindent 8 }}
        {{- range $storage.env }}
        - {{ toJson . }}
        {{- end }}
      volumeMounts:
        {{- if $claim }}
        - {name: data, mountPath: /data}
        {{- end }}
        {{- include "teban.mounts" $files | trim | nindent 8 }}
  volumes:
    {{- if $claim }}
    - name: data
      persistentVolumeClaim: {claimName: {{ quote $replay.claimName }}}
    {{- end }}
    {{- include "teban.volumes" $files | trim | nindent 4 }}
{{- end }}
