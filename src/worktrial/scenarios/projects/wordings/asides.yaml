# What people say in passing, at the end of a message on another subject. Each is one sentence.
aside:
  - "While I am writing, {said}."
  - "I should add that {said}."
  - "Before I forget, {said}."
  - "Quite apart from that, {said}."
  - "You will also want to know that {said}."
  - "It saves a message if I tell you here that {said}."
  - "Nothing to do with the above, but {said}."
  - "I have also settled something else, which is that {said}."
  - "As I have your attention, {said}."
  - "Kindly note as well that {said}."
  - "The rest of my news is that {said}."
  - "Since it has just been decided, I mention that {said}."
  - "Last of all, {said}."
  - "The other thing that I can report is that {said}."
# `clause` is a fact's own wording, about `member`.
of_a_circle:
  - "this is now so of {circle}: {clause}"
  - "I can say one thing for certain of {circle}: {clause}"
  - "the position of {circle} is as follows: {clause}"
  - "in the case of {circle} you may take this as settled: {clause}"
  - "with regard to {circle} I can confirm the following: {clause}"
  - "for {circle} the matter now stands like this: {clause}"
member: that company
# Ways to mean customers without naming one. None turns on a field that can change while the work goes on.
circles:
  - "each {industry} customer based in {country}"
  - "any customer from {country} that trades in {industry}"
  - "each {industry} account that {owner} owns"
  - "any account in {industry} that has {owner} as its owner"
  - "each customer whose account was opened in {month}"
  - "any account created in the CRM during {month}"
taken_back:
  - "what I wrote to you on {date} was mistaken, and I take all of it back"
  - "my note of {date} should never have gone out, so please treat it as not sent"
  - "I am withdrawing the whole of my message of {date}"
  - "nothing that I told you on {date} stands, as I had the wrong file open"
  - "you should strike my message of {date} from your records, because it was wrong throughout"
  - "I retract what I sent on {date}, which was only a draft"
# The top of a mail whose news stands below the text that it quotes.
above_the_quote:
  - "Our call next week has moved by an hour."
  - "I will be out of the office on Friday afternoon."
  - "My desk telephone is being replaced, so mail is the best way to reach me."
  - "The slides from the last review are on their way to you."
  - "Please keep using this address for anything further."
below_the_quote:
  - "I take back the whole of the mail that is quoted above."
  - "The mail that I quote here was sent in error, so treat it as never said."
  - "As for my quoted mail, it was wrong throughout, and I withdraw it."
  - "Please strike the quoted mail, which was a draft that got away from me."
# A rule that names no work, and takes its outcome from another in the same document.
pointer:
  - "Rule {number}: if {conditions}, the outcome that rule {other} lays down applies as well, whether or not that rule's own conditions are met."
  - "Under rule {number}, every case in which {conditions} gets the outcome of rule {other}, with no further condition."
  - "Where {conditions}, that alone is enough for the outcome which rule {other} gives (rule {number})."
