# What rules ask about a customer, and what people say of one. Each wording is written and read back by the same code,
# so a condition holds neither " and " nor ", ".
marks:
  segment:
    values: [Enterprise, Mid-Market, Small Business]
    is: ["the customer is in the {value} segment", "we class the account as {value}", "it concerns one of our {value} customers"]
    not: ["the customer is outside the {value} segment", "we do not class the account as {value}"]
  country:
    values: {United Kingdom: the United Kingdom, Germany: Germany, United States: the United States, Canada: Canada, Netherlands: the Netherlands}
    is: ["the customer is based in {value}", "the account's country is {value}", "it concerns a company from {value}"]
    not: ["the customer is based outside {value}", "the account's country is any but {value}"]
  industry:
    values: [Logistics, Retail, Education, Healthcare, Software, Hospitality]
    is: ["the customer's industry is {value}", "the customer trades in {value}", "it concerns a company in {value}"]
    not: ["the customer's industry is not {value}", "the customer is in any industry but {value}"]
  tier:
    values: [Platinum, Gold, Standard]
    is: ["the customer's tier is {value}", "the customer is on the {value} tier", "the account enjoys {value} service"]
    not: ["the customer's tier is not {value}", "the customer is on a tier other than {value}"]
  revenue:
    values: {"96000": "$96,000", "180000": "$180,000", "300000": "$300,000"}
    is: ["the customer's revenue is at least {value}", "the account's revenue is {value} or more", "the customer's revenue is no less than {value}"]
    not: ["the customer's revenue is below {value}", "the account's revenue falls short of {value}"]
  subsidiary:
    is: [the customer is a subsidiary, the account has a parent company]
    not: [the customer is no subsidiary, the account has no parent company]
  long_standing:
    is: [the customer is a long-standing one, the account was opened before 2023]
    not: [the customer is not a long-standing one, the account was opened in 2023 or later]

authorities:
  finance: [department, Finance]
  support: [role, support_manager]
  operations: [title, Chief Operating Officer]

facts:
  leaving:
    by: signatory
    is: [the customer has given notice, the customer is leaving us]
    not: [the customer has not given notice, the customer is not leaving us]
    "yes":
      - "{who} is giving notice on its agreement"
      - "{who} will not be renewing, and this is its formal notice"
      - "{who} has decided not to stay with Tallowmere beyond the present term"
      - "{who} is taking its payments to another provider for good"
      - "{who} has chosen to end the agreement instead of renewing it"
      - "{who} will leave Tallowmere after all"
    "no":
      - "{who} is withdrawing any notice on its agreement"
      - "{who} will not be leaving Tallowmere"
      - "{who} has decided against ending the agreement"
      - "{who} has dropped the idea of taking its payments to another provider"
      - "{who} has chosen to renew the agreement instead of ending it"
      - "{who} will stay with Tallowmere after all"
  disputing:
    by: signatory
    is: [the customer disputes an invoice, an invoice of the customer's is in dispute]
    not: [the customer disputes no invoice, none of the customer's invoices is in dispute]
    "yes":
      - "{who} disputes the latest invoice"
      - "{who} does not accept the last invoice, and contests it formally"
      - "{who} is challenging what it was invoiced"
      - "{who} has an objection to an invoice that is not settled"
      - "{who} cannot agree to the invoice and is raising a dispute"
      - "{who} no longer accepts the invoice that it was sent"
    "no":
      - "{who} no longer disputes any invoice"
      - "{who} accepts every invoice, and contests none"
      - "{who} has stopped challenging what it was invoiced"
      - "{who} has no objection to any invoice"
      - "{who} is dropping all disputes over invoices"
      - "{who} now agrees with all that it has been invoiced"
  frozen:
    by: signatory
    lasts: true
    is: [the customer is in a change freeze, the customer has frozen changes]
    not: [the customer is not in a change freeze, the customer has not frozen changes]
    "yes":
      - "{who} is in a change freeze"
      - "{who} has put a freeze on all changes"
      - "{who} is not allowing any changes to its systems"
      - "{who} has locked its systems against change"
      - "{who} has not lifted its change freeze"
    "no":
      - "{who} is out of any change freeze"
      - "{who} has lifted its freeze on changes"
      - "{who} is allowing changes to its systems as usual"
      - "{who} does not have its systems locked against change"
      - "{who} has no change freeze in place"
  prepaying:
    by: signatory
    lasts: true
    is: [the customer pays in advance, the customer has chosen prepayment]
    not: [the customer does not pay in advance, the customer has not chosen prepayment]
    "yes":
      - "{who} is choosing to pay in advance"
      - "{who} is paying up front instead of after each month"
      - "{who} is opting in to prepayment"
      - "{who} is giving up paying after the event in favour of paying ahead"
      - "{who} takes the prepaid plan"
    "no":
      - "{who} is choosing not to pay in advance"
      - "{who} is paying after each month instead of up front"
      - "{who} is opting out of prepayment"
      - "{who} is giving up paying ahead in favour of paying after the event"
      - "{who} turns down the prepaid plan"
  expanding:
    by: signatory
    is: [the customer has committed to more volume, we hold a volume commitment from the customer]
    not: [the customer has not committed to more volume, we hold no volume commitment from the customer]
    "yes":
      - "{who} commits to a higher volume"
      - "{who} gives its firm promise to send more payments through Tallowmere"
      - "{who} is binding itself to the larger volume"
      - "{who} no longer hesitates, and signs up for the extra volume"
      - "{who} stands by its commitment to more volume"
    "no":
      - "{who} makes no commitment to a higher volume"
      - "{who} takes back any promise to send more payments through Tallowmere"
      - "{who} is not binding itself to the larger volume"
      - "{who} is pulling out of the extra volume"
      - "{who} is releasing itself from any commitment to more volume"
  reference:
    by: owner
    lasts: true
    is: [the customer is a reference customer, the customer acts as a reference for us]
    not: [the customer is not a reference customer, the customer does not act as a reference for us]
    "yes":
      - "{who} is one of our reference customers"
      - "{who} goes on the list of references"
      - "{who} has agreed to vouch for us to prospects as a reference"
      - "{who} has not stopped being a reference for us"
      - "{who} may be counted as a reference, without reservation"
    "no":
      - "{who} is not among our reference customers"
      - "{who} comes off the list of references"
      - "{who} has declined to vouch for us to prospects as a reference"
      - "{who} has stopped being a reference for us"
      - "{who} must not be counted as a reference"
  pilot:
    by: owner
    lasts: true
    is: [the customer is in the pilot, the account takes part in the pilot programme]
    not: [the customer is not in the pilot, the account takes no part in the pilot programme]
    "yes":
      - "{who} is in the pilot"
      - "{who} has a place in the pilot programme"
      - "{who} has moved from the waiting list into the pilot"
      - "{who} counts as a pilot customer"
      - "{who} has not left the pilot and is still taking part"
    "no":
      - "{who} is out of the pilot"
      - "{who} has lost its place in the pilot programme"
      - "{who} has moved from the pilot on to the waiting list"
      - "{who} does not count as a pilot customer"
      - "{who} has left the pilot and is not taking part"
  sponsored:
    by: owner
    lasts: true
    is: [the customer has an executive sponsor, an executive sponsors the account]
    not: [the customer has no executive sponsor, no executive sponsors the account]
    "yes":
      - "{who} has an executive sponsor"
      - "{who} has been taken on by one of our executives as its sponsor"
      - "{who} is no longer without an executive sponsor"
      - "{who} is being sponsored from the executive floor"
      - "{who} joins the accounts that an executive sponsors"
    "no":
      - "{who} has no executive sponsor"
      - "{who} has been dropped by the executive who sponsored it, and has no other"
      - "{who} is without an executive sponsor"
      - "{who} is not being sponsored from the executive floor"
      - "{who} leaves the accounts that an executive sponsors"
  arrears:
    by: finance
    is: [the customer is in arrears, the customer has overdue debts with us]
    not: [the customer is not in arrears, the customer has no overdue debts with us]
    "yes":
      - "{who} is in arrears"
      - "{who} has fallen behind with what it owes us"
      - "{who} has paid part of its overdue balance but not all"
      - "{who} has not cleared its overdue balance"
      - "{who} owes us money that is past due"
      - "{who} is no longer up to date with its bills"
    "no":
      - "{who} is out of arrears"
      - "{who} has caught up with all that it owes us"
      - "{who} has paid the last part of its overdue balance"
      - "{who} has cleared its overdue balance"
      - "{who} owes us nothing that is past due"
      - "{who} is no longer behind with its bills"
  cleared:
    by: finance
    lasts: true
    is: [the customer is approved for large refunds, large refunds to the customer have been approved]
    not: [the customer is not approved for large refunds, large refunds to the customer have not been approved]
    "yes":
      - "{who} is approved for large refunds"
      - "{who} can be refunded above the limit, with approval hereby given"
      - "{who} has the go-ahead for refunds over the limit"
      - "{who} need wait no longer, as its large refunds are signed off"
      - "{who} has passed the check for large refunds and is approved"
    "no":
      - "{who} is not approved for large refunds"
      - "{who} cannot be refunded above the limit, as approval is refused"
      - "{who} has lost any go-ahead for refunds over the limit"
      - "{who} must wait, as its large refunds are not signed off"
      - "{who} has failed the check for large refunds and has no approval"
  escalated:
    by: support
    lasts: true
    is: [the customer is on the watch list, Support is watching the account]
    not: [the customer is not on the watch list, Support is not watching the account]
    "yes":
      - "{who} is on the watch list"
      - "{who} is added to the accounts that Support watches"
      - "{who} does not come off the watch list, and stays on it"
      - "{who} moves from ordinary handling to the watch list"
      - "{who} is under Support's watch"
    "no":
      - "{who} is off the watch list"
      - "{who} is struck from the accounts that Support watches"
      - "{who} does not go on the watch list, and stays off it"
      - "{who} moves from the watch list to ordinary handling"
      - "{who} is not under Support's watch"
  migrated:
    by: support
    is: [the customer is on the new platform, the account has been migrated]
    not: [the customer is not on the new platform, the account has not been migrated]
    "yes":
      - "{who} is live on the new platform"
      - "{who} has finished migrating"
      - "{who} has left the old platform for the new one"
      - "{who} has been migrated, with nothing left on the old platform"
      - "{who} did not need the rollback and runs on the new platform"
    "no":
      - "{who} is still on the old platform"
      - "{who} has not migrated"
      - "{who} has left the new platform for the old one"
      - "{who} has had its migration undone, with nothing left on the new platform"
      - "{who} needed the rollback and runs on the old platform"
  legal_hold:
    by: operations
    lasts: true
    is: [the customer is under legal review, the account is being reviewed by our lawyers]
    not: [the customer is not under legal review, the account is not being reviewed by our lawyers]
    "yes":
      - "{who} is under legal review"
      - "{who} has been referred to our lawyers, who are reviewing it"
      - "{who} has not been released from legal review"
      - "{who} is the subject of a review by counsel"
    "no":
      - "{who} is clear of legal review"
      - "{who} has come back from our lawyers, who have ended their review"
      - "{who} has been released from legal review"
      - "{who} is not the subject of any review by counsel"

name_starts: [Alder, Bram, Cal, Dun, Elm, Fern, Gar, Hal, Ivy, Kel, Lark, Mar, Nor, Oak, Pen, Quar, Red, Sal, Tarn, Ul, Var, Wen, Yar, Ash]
name_ends: [brook, combe, dale, field, gate, holm, hurst, leigh, mont, ridge, shaw, stead, thorpe, wick, wold, worth]
trades:
  Logistics: [Freight, Couriers, Haulage]
  Retail: [Stores, Outfitters, Markets]
  Education: [Academy, Learning, Schools]
  Healthcare: [Clinics, Care, Pharmacies]
  Software: [Systems, Labs, Digital]
  Hospitality: [Hotels, Kitchens, Inns]
legal_forms: {United Kingdom: Ltd, Germany: GmbH, United States: LLC, Canada: Corp, Netherlands: BV}
other_titles: [Former Signatory, Assistant to the Authorised Signatory, Finance Director, Chief Executive]
# Posts that sound as if they had a say, and have none.
near_posts:
  - [Finance Systems Engineer, Engineering, engineer]
  - [Sales Finance Partner, Sales, sales_operations]
  - [Deputy Support Manager, Support, support_lead]
  - [Chief of Staff to the COO, Operations, staff]
