title: When a seller leaves
keeper: commercial
names: [orphaned deal, leaver's deal, pipeline handover, unowned opportunity]
requests:
  - Several sellers have left us, and nobody has picked up their pipeline. Please sort that out.
  - Deals are going cold because their owners no longer work here. Please rehome all of them.
about: |
  A case is an open deal whose owner is no longer active in the directory.
  Make its heir the deal's owner. If its probability is above the ceiling, lower it to the ceiling. The account keeps its own owner.
facts: [sponsored, leaving, expanding, legal_hold, pilot, disputing]
mark: {is: ["the orphaned deal is worth at least $60,000"], not: ["the orphaned deal is worth less than $60,000"]}
decisions:
  heir: {values: {owner: the account's owner, manager: the manager of the account's owner, enterprise: the VP Sales for Enterprise, commercial: the VP Sales for Commercial}, says: ["the {name} passes to {value}", "{value} inherits the {name}", "the heir for the {name} is {value}"]}
  ceiling: {values: ["10", "20", "35", "50", "70"], says: ["the probability of the {name} may be {value}% at most", "the ceiling for the {name} is {value}%"]}
