{{- range $name, $policy := (.Values.expiry).policies }}
{{- $args := list "--json" "--yes" (print "--finished-before=" $policy.finishedBefore) }}
{{- with $policy.game }}{{ $args = append $args (print "--game=" .) }}{{ end }}
{{- range $key, $value := $policy.labels }}{{ $args = append $args (printf "--label=%s=%s" $key $value) }}{{ end }}
{{- if $policy.guests }}{{ $args = append $args "--guests" }}{{ end }}
{{- with $policy.exportedBy }}{{ $args = concat $args (list "--exported-to" (printf "%s/%s" (include "teban.storage" $) .)) }}{{ end }}
{{- if $policy.dryRun }}{{ $args = append $args "--dry-run" }}{{ end }}
{{- /* An upgrade with --reuse-values comes without the default key. */}}
{{- $token := merge dict ($.Values.expiry.tokenSecret | default dict) (dict "key" "host-token") }}
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ include "teban.name" (list $ (print "expire-" $name)) }}
  {{- include "teban.labels" (list $ "replay") | nindent 2 }}
spec:
  schedule: {{ quote $policy.schedule }}
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 3
      template:
        {{- include "teban.replayPod" (list $ (dict
          "command" (list "teban" "match" "expire")
          "args" $args
          "env" (dict "TEBAN_TOKEN" $token)
          "needsStorage" (hasKey $policy "exportedBy"))) | nindent 8 }}
          restartPolicy: Never
{{- end }}
