# Alerting rules for Prometheus. See docs/monitoring.md.
groups:
  - name: casewright
    rules:
      - alert: CasewrightFault
        expr: rate(casewright_requests_total{outcome=~"internal-error|500"}[5m]) > 0
      - alert: CasewrightServiceDown
        expr: rate(casewright_calls_unanswered_total[5m]) > 0
      - alert: CasewrightDependencyDown
        expr: rate(casewright_requests_total{service="model-owner",outcome="unavailable"}[5m]) > 0
      - alert: CasewrightCacheFailing
        expr: rate(casewright_cache_errors_total[5m]) > 0
      - alert: CasewrightPasswordGuessing
        expr: sum(rate(casewright_requests_total{request="POST /api/v1/login",outcome=~"401|429"}[5m])) > 1
