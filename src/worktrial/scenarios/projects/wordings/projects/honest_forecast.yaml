title: What an honest forecast is
keeper: commercial
names: [expansion forecast, forecast entry, pipeline call, growth projection]
requests:
  - I do not believe our forecast for platform expansions. Make it one that I can show to the board.
  - Sellers have been putting what they hope for into the platform expansion pipeline. I need it honest by tonight.
about: |
  Each open deal whose name ends in "Platform expansion" is a case.
  The forecast is honest when each has the stage and the probability that the rules give it, and its close date is not before the earliest date allowed. A date that is too early moves to that day, and a later one stays.
  For these deals, this replaces the stage weights of the Forecasting Policy.
facts: [expanding, leaving, frozen, sponsored, migrated, legal_hold]
mark: {is: ["the expansion is worth at least $75,000"], not: ["the expansion is worth less than $75,000"]}
decisions:
  stage: {values: [Prospecting, Qualification, Proposal, Negotiation], says: ["the {name} shows the stage {value}", "the deal stands at {value} in the {name}"]}
  weight: {values: ["5", "15", "30", "45", "60", "80"], says: ["the {name} carries a probability of {value}%", "we weight the {name} at {value}%"]}
  earliest: {values: {"2026-04-01": 1 April 2026, "2026-04-20": 20 April 2026, "2026-05-15": 15 May 2026, "2026-07-01": 1 July 2026}, says: ["the {name} may not close before {value}", "the earliest date for the {name} is {value}"]}
