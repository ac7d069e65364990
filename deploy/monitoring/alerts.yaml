groups:
  - name: teban
    rules:
      - alert: TebanCallsFailing
        expr: |
          sum by (namespace, grpc_service) (rate(teban_calls_total{grpc_code=~"UNAVAILABLE|INTERNAL|UNKNOWN|DEADLINE_EXCEEDED"}[5m]))
            / sum by (namespace, grpc_service) (rate(teban_calls_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 5 % of the calls to {{ $labels.grpc_service }} fail.
      - alert: TebanInternalErrors
        expr: sum by (namespace) (increase(teban_calls_total{grpc_code="INTERNAL"}[10m])) > 0
        labels: { severity: critical }
        annotations:
          summary: A call ended with INTERNAL. The service's log gives the cause.
      - alert: TebanRefusingLoad
        expr: |
          sum by (namespace, grpc_service) (rate(teban_calls_total{grpc_code="RESOURCE_EXHAUSTED"}[5m]))
            / sum by (namespace, grpc_service) (rate(teban_calls_total[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 10 % of the calls to {{ $labels.grpc_service }} are refused by a limit.
      - alert: TebanMovesSlow
        expr: |
          histogram_quantile(0.99, sum by (namespace, le) (rate(teban_call_duration_seconds_bucket{grpc_method="SubmitAction"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1 % of moves take more than 250 ms.
      - alert: TebanFeedLagging
        expr: |
          sum by (namespace, reader) (rate(teban_feed_lag_events_sum{reader=~"tail|follower"}[5m]))
            / sum by (namespace, reader) (rate(teban_feed_lag_events_count{reader=~"tail|follower"}[5m])) > 10000
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The log's {{ $labels.reader }} readers are over 10,000 events behind on average.
      - alert: TebanStandbysAsynchronous
        expr: max by (namespace) (teban_database_standbys > 0 and teban_database_synchronous_replication == 0)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Every standby of the database is asynchronous, so a failover can lose acknowledged moves.
      - alert: TebanSpansLost
        expr: sum by (namespace) (rate(teban_exported_spans_total{result="failed"}[5m])) > 0
        for: 15m
        labels: { severity: info }
        annotations:
          summary: Exports of spans to the trace collector are failing.
