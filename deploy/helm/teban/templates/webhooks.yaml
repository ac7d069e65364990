{{- $it := list $ "replay" }}
{{- range $name, $webhook := .Values.replay.webhooks }}
{{- $checkpoint := printf "%s/%s-webhook.json" (include "teban.storage" $) $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "teban.name" (list $ (print "webhook-" $name)) }}
  {{- include "teban.labels" $it | nindent 2 }}
spec:
  # Two pods would deliver out of order, so the old one stops before the new one starts.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "teban.selector" $it | nindent 6 }}
      teban/webhook: {{ quote $name }}
  template:
    {{- include "teban.replayPod" (list $ (dict
      "command" (list "teban" "replay" "forward")
      "args" (concat (list "--checkpoint" $checkpoint) ($webhook.args | default list))
      "env" (dict
        "TEBAN_TOKEN" $.Values.replay.tokenSecret
        "TEBAN_WEBHOOK_URL" ($webhook.urlSecret | default $webhook.url)
        "TEBAN_WEBHOOK_SECRET" $webhook.secret)
      "labels" (dict "teban/webhook" $name)
      "needsStorage" true)) | nindent 4 }}
{{- end }}
