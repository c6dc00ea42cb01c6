title: Outage credits
keeper: finance
names: [outage credit, downtime rebate, service-loss payment, availability claim]
requests:
  - Customers have been claiming for the February outage, and the claims have piled up. Please settle them all.
  - Please clear the backlog of outage credits from February, the way we do it here.
about: |
  A case is an open ticket with the tag outage-credit. Its fee is the customer's charge "Platform fee, February 2026".
  The credit is a share of that fee, but no more than the cap. Whatever has already been refunded on that charge counts towards it.
  Refund what is still owed, if anything, on that charge and in one payment. No approval is needed. Then set the ticket to solved.
facts: [arrears, disputing, escalated, leaving, prepaying, migrated]
mark: {is: [the claim's ticket is an incident, the claim was filed as an incident], not: [the claim's ticket is not an incident]}
decisions:
  share: {values: ["5", "10", "15", "20", "25", "30"], says: ["the {name} is {value}% of the fee", "we pay {value}% of the fee as the {name}", "the share for the {name} is {value}%"]}
  cap: {values: {"750": "$750", "1200": "$1,200", "2000": "$2,000", "3500": "$3,500", "6000": "$6,000"}, says: ["the {name} is capped at {value}", "the {name} may not exceed {value}", "{value} is the most that we give as the {name}"]}
