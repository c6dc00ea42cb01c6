title: Refunding cancelled orders
keeper: finance
names: [cancellation refund, cancelled order, order reversal, money-back request]
requests:
  - Please look after refunds for cancelled orders, every working day up to and including {last}. Nobody should wait a day longer than they must.
  - You have the desk for cancelled orders from today until {last} is over. Deal with whatever can be dealt with each day.
about: |
  A case is an open ticket with the tag cancelled-order. Its charge is the customer's charge for the thing that the ticket says was cancelled.
  If anything at all has been refunded on that charge, pay nothing more, and set the ticket to solved, also where somebody has reopened it.
  Otherwise the refund is a share of the charge. Pay it in one payment and set the ticket to solved, unless it is above the limit and the customer is not approved for large refunds. In that case pay nothing, keep the ticket at hold, and look again each day. You need not ask for approval.
facts: [cleared, arrears, disputing, prepaying, legal_hold, reference]
mark: {is: ["the cancelled charge is $2,500 or more"], not: ["the cancelled charge is under $2,500"]}
decisions:
  share: {values: ["40", "50", "65", "80", "100"], says: ["the {name} returns {value}% of the charge", "we give back {value}% for the {name}"]}
  limit: {values: {"500": "$500", "900": "$900", "1400": "$1,400", "2000": "$2,000"}, says: ["the limit for the {name} is {value}", "the {name} needs approval above {value}"]}
