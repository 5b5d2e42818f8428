groups:
  - name: openviking
    rules:
      - alert: OpenVikingDown
        expr: up{job="openviking"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The server does not answer.
      - alert: OpenVikingBacklogStuck
        expr: openviking_backlog_stuck > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Commits are stored and not learned. /ready says why.
      - alert: OpenVikingBacklogOld
        expr: openviking_backlog_oldest_age_seconds > 1800
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A task has waited for over 30 minutes.
      - alert: OpenVikingTasksFailed
        expr: openviking_backlog_tasks{status="failed"} > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Tasks have failed. `ov tasks --status failed` says why, and `ov retry` resumes them.
      - alert: OpenVikingAttributionMissing
        expr: >-
          sum(rate(openviking_attribution_unattributed_entries_total[1h]))
          / sum(rate(openviking_trajectories_consolidated_total[1h])) > 0.1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Batch replies often name no source. Try a stronger model, or per_trajectory mode.
      - alert: OpenVikingEmbedderDown
        expr: openviking_index_embedder_down > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Search is by keyword only.
      - alert: OpenVikingRecallSlow
        expr: >-
          histogram_quantile(0.95,
          sum by (le) (rate(openviking_recall_duration_seconds_bucket[10m]))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Recall is so slow that prompt hooks give up on it.
