- alert: NoJobsFinish
  expr: rate(tern_jobs_done[1h]) == 0
