title: What a safe renewal is
keeper: enterprise
names: [renewal safeguard, subscription renewal, expiry check, retention case]
requests:
  - I do not want any surprises among next quarter's platform subscriptions. Make those renewals safe.
  - The board will ask whether the platform subscriptions that end next quarter are in hand. Please see to it that they are.
about: |
  A platform subscription is a contract whose number begins with PSA. Each signed one that ends from 1 April to 30 June 2026 is a case.
  It is safe when all of this holds.
  - The customer has exactly one open deal of the type Renewal. A new one starts at Qualification, and belongs to the account's owner.
  - That deal's amount is the contract's annual value, and its close date is the contract's end date less the lead time.
  - The account has the risk rating that the rules give it.
facts: [leaving, disputing, sponsored, escalated, expanding, arrears]
mark: {is: [the subscription ends on or after 16 June 2026], not: [the subscription ends before 16 June 2026]}
decisions:
  lead: {values: ["14", "21", "30", "45", "60"], says: ["the lead time for the {name} is {value} days", "the {name} must close {value} days ahead of the end"]}
  rating: {values: [Low, Medium, High], says: ["the {name} is rated {value}", "the account's risk is {value} for the {name}"]}
