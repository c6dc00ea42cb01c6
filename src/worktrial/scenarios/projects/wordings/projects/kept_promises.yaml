title: What we owe a customer who reports a fault
keeper: engineering
names: [promised fix, customer-reported fault, repair commitment, fix pledge]
requests:
  - Support says that engineering's backlog does not reflect what we have promised customers. Put that right.
  - We keep letting customers down on fixes that we promised. Please make the tracker and the helpdesk say what we owe them.
about: |
  Each issue with the label customer-promise that is not Done is a case. Its customer is that of the ticket from which it was raised.
  We are keeping our word when the issue has the priority that the rules give it, it is due the allowed number of calendar days after the day on which it was created, and its ticket has the status that the rules give it.
facts: [escalated, migrated, frozen, reference, leaving, sponsored]
mark: {is: [the fault's ticket is a P2], not: [the fault's ticket is not a P2]}
decisions:
  priority: {values: [Highest, High, Medium, Low], says: ["the {name} has the priority {value}", "engineering treats the {name} as {value}"]}
  days: {values: ["25", "30", "40", "60", "90"], says: ["the {name} is due in {value} days", "we allow {value} days for the {name}"]}
  status: {values: [hold, pending, open], says: ["the ticket of the {name} has the status {value}", "the {name} keeps its ticket at {value}"]}
