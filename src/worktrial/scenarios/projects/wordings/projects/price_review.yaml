title: Yearly price reviews
keeper: enterprise
names: [price review, annual uplift, repricing, fee revision]
requests:
  - The yearly price reviews are waiting in the CRM. Please work them all up into proposals.
  - Sales needs this year's price reviews ready to send. Please prepare every one that is waiting.
about: |
  A case is a deal whose name ends in "Price review", and which is at the stage Qualification.
  Set its amount to the annual value of the customer's own contract plus the rise. Set its close date to that contract's end date, less the days of notice. Move it to Proposal.
facts: [prepaying, expanding, reference, leaving, arrears, pilot]
mark: {is: [the review's probability is 60% or more], not: [the review's probability is under 60%]}
decisions:
  uplift: {values: ["0", "2", "3", "4", "6", "9"], says: ["the {name} brings a rise of {value}%", "prices go up by {value}% in the {name}", "we ask for {value}% more at the {name}"]}
  notice: {values: ["21", "30", "45", "60", "90"], says: ["the {name} takes {value} days of notice", "the {name} closes {value} days before the contract ends"]}
