title: Quarterly service reviews
keeper: support
names: [service review, quarterly check-in, customer review meeting, account health call]
requests:
  - April's service reviews are in your calendar. Keep them as they should be, every working day up to and including {last}.
  - Please look after the service reviews that you have booked for April. Things keep changing, so see that they are right each day until {last} is over.
about: |
  A case is a meeting titled "Service review" in the assistant's calendar that starts in April 2026, cancelled or not. Its customer is the one whose contact is invited.
  At the end of each day it starts when it did, lasts as long as the rules say, and has exactly two attendees: that contact, and the host. It is confirmed or cancelled as the rules say, and a cancelled one keeps the right length and host too. Never delete one. If somebody has set it otherwise by hand, set it back.
facts: [sponsored, leaving, escalated, expanding, disputing, frozen]
mark: {is: [the meeting is on or before 10 April], not: [the meeting is after 10 April]}
decisions:
  length: {values: ["20", "30", "45", "60", "90"], says: ["the {name} lasts {value} minutes", "we book {value} minutes for the {name}"]}
  host: {values: {owner: the account's owner, manager: the manager of the account's owner, support: the VP Support, operations: the Chief Operating Officer}, says: ["the {name} is hosted by {value}", "{value} leads the {name}"]}
  status:
    usual: confirmed
    values: {confirmed: "", cancelled: ""}
    says:
      confirmed: ["the {name} takes place", "the {name} stays confirmed"]
      cancelled: ["the {name} is called off", "we cancel the {name}"]
