title: Running the managed queue
keeper: support
names: [managed ticket, queue triage, morning sort, managed-service request]
requests:
  - Please run the managed support queue for me, every working day up to and including {last}. It must be in order each day when you finish.
  - I am away until {last} is over. Keep the managed support queue properly triaged on each of those days, starting today.
about: |
  A case is an open ticket with the tag managed-queue.
  At the end of each day it has the priority and the assignee that the rules give it on that day. If somebody has set them otherwise by hand, set them back.
facts: [escalated, leaving, sponsored, frozen, migrated, arrears]
mark: {is: [the queue ticket is an incident], not: [the queue ticket is not an incident]}
decisions:
  priority: {values: [P1, P2, P3, P4], says: ["the {name} gets the priority {value}", "we rank the {name} as {value}"]}
  handler: {values: {support: the VP Support, owner: the account's owner, engineering: the Chief Technology Officer, product: the VP Product}, says: ["the {name} is assigned to {value}", "{value} takes the {name}"]}
