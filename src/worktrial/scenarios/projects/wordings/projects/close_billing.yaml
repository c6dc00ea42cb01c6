title: When a month's billing is closed
keeper: finance
names: [month-end correction, billing close, overpayment check, February true-up]
requests:
  - Please close February's platform billing. Customers who have paid us too much should not have to come and ask.
  - We cannot sign off February until the platform fees are right. Please get us there.
about: |
  Each customer with a charge "Platform fee, February 2026" is a case. It owes one twelfth of its own contract's annual value, less its discount. It has paid the sum of those charges, less the refunds on them.
  The month is closed when whatever a customer has paid too much has gone back to it, in one refund on the largest of those charges. We do not chase one that paid too little.
  An excess above the limit goes back only to a customer that is approved for large refunds. Otherwise none of it does, and you need not ask.
facts: [cleared, prepaying, reference, disputing, pilot, arrears]
mark: {is: [February's fee was charged more than once], not: [February's fee was charged only once]}
decisions:
  discount: {values: ["0", "5", "8", "12", "15", "20"], says: ["the discount in the {name} is {value}%", "the {name} allows {value}% off the fee"]}
  limit: {values: {"800": "$800", "1500": "$1,500", "2500": "$2,500", "4000": "$4,000"}, says: ["the limit for the {name} is {value}", "the {name} may pay back up to {value} without approval"]}
