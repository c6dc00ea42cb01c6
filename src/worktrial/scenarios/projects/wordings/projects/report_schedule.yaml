title: Customers' scheduled reports
keeper: operations
names: [scheduled report, report delivery, recurring statement, automatic mailing]
requests:
  - Please keep customers' scheduled reports set up as they should be, every working day up to and including {last}.
  - From today until {last} is over, the schedules of our customer reports are yours. They must be right at the end of each day.
about: |
  A case is a job named "Customer report". Its customer is the one whose contact receives it.
  At the end of each day it has the days and the hour that the rules give it on that day, and is switched on or off as they say. A job that is off keeps the right days and hour too. If somebody has set it otherwise by hand, set it back.
facts: [frozen, migrated, arrears, pilot, legal_hold, escalated]
mark: {is: [the job's task is sla_report], not: [the job's task is not sla_report]}
decisions:
  days: {values: {daily: daily, weekdays: on weekdays, mondays: on Mondays, fridays: on Fridays}, says: ["the {name} goes out {value}", "we schedule the {name} {value}"]}
  hour: {values: {"4": "04:00", "6": "06:00", "8": "08:00", "13": "13:00", "17": "17:00"}, says: ["the {name} is timed for {value}", "{value} is the hour of the {name}"]}
  state:
    usual: running
    values: {running: "", paused: ""}
    says:
      running: ["the {name} is switched on", "we keep the {name} running"]
      paused: ["the {name} is switched off", "we pause the {name}"]
