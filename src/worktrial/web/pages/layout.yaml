# What the pages cannot derive from a service's declaration. A system, table or operation that is missing here still gets
# its pages, with names made from its own.

# The first table is the system's front page.
systems:
  helpdesk: {name: Helpdesk, tables: [tickets, organizations, ticket_comments]}
  tracker: {name: Tracker, tables: [issues, components, projects, issue_comments, issue_links, issue_history]}
  crm: {name: CRM, tables: [accounts, contacts, opportunities, contracts]}
  files: {name: Drive, about: "Policies, articles, contracts and call transcripts."}
  chat: {name: Chat}
  mail: {name: Mail}
  calendar: {name: Calendar}
  todos: {name: To-dos}
  refunds: {name: Billing}
  approvals: {name: Approvals}
  operator: {name: Operator}
  directory: {name: Directory}
  settings: {name: Settings}
  jobs: {name: Jobs}
  audit: {name: Audit log}

# `heading` names a record, `columns` are a list's standard ones, and `holds` are the lists shown on a record's page.
tables:
  tickets:
    noun: ticket
    heading: [subject]
    columns: [subject, status, priority, organization_id, assignee_id, component, created_at]
    holds: {ticket_comments: ticket_id}
  organizations: {noun: organization, columns: [name, external_id, domain]}
  ticket_comments:
    name: Comments
    noun: comment
    columns: [ticket_id, author_id, public, body, created_at]
    refers: {author_id: [users, contacts]}
  issues:
    noun: issue
    heading: [summary]
    columns: [summary, status, priority, component, assignee_id, ticket_id, created_at]
    holds: {issue_comments: issue_id, issue_links: issue_id}
  components: {noun: component, columns: [name, tag, level, parent_id, project, lead_id]}
  projects: {noun: project}
  issue_comments: {name: Comments, noun: comment}
  issue_links: {name: Links, noun: link}
  issue_history: {name: History, noun: change}
  accounts:
    noun: account
    columns: [name, external_id, status, segment, arr, owner_id, domain]
    holds: {contacts: account_id}
  contacts: {noun: contact, heading: [first_name, last_name], columns: [first_name, last_name, account_id, email, title]}
  opportunities: {noun: opportunity, columns: [name, account_id, stage, amount, close_date, owner_id]}
  contracts: {noun: contract, heading: [number], columns: [number, account_id, status, sla_tier, end_date, annual_value]}
  files:
    noun: file
    columns: [name, kind, parent_id, owner_id, trashed, updated_at]
    holds: {shares: file_id}
  shares: {noun: share}
  channels:
    noun: channel
    columns: [name, topic, private, external, archived]
    holds: {messages: channel_id}
    refers: {members: [users]}
  messages:
    noun: message
    columns: [channel_id, author_id, text, thread_id, created_at]
    holds: {messages: thread_id}
    refers: {channel: [channels]}
  emails:
    noun: email
    heading: [subject]
    columns: [subject, sender, recipients, labels, sent_at]
    holds: {emails: thread_id}
    refers: {thread_id: [emails], reply_to: [emails]}
  events: {name: Meetings, noun: meeting, columns: [title, starts_at, ends_at, organizer, attendees, status]}
  todos: {name: To-dos, noun: to-do, columns: [title, assignee_id, due_date, priority, status]}
  charges: {noun: charge, holds: {refunds: charge_id}}
  refunds: {noun: refund}
  approvals: {name: Requests, noun: request, columns: [request, amount, status, comment, decided_by, created_at]}
  handoffs: {noun: handoff}
  users: {name: People, noun: employee, columns: [name, email, title, department, manager_id, active]}
  settings: {name: All settings, noun: setting}
  jobs: {name: Scheduled jobs, noun: job, columns: [name, task, days, hour, recipient, enabled]}
  audit_log: {name: Entries, noun: entry}

# Text that may run to several lines.
long: [description, body, content, append, text, notes, note, request, comment, reason]

# Beside deletions, these are shown for review before they are sent.
reviewed: [refunds.issue, mail.send, files.share, settings.update]

# These go on to the home page. An approver decides when the agent looks, so the record's page would look on its behalf.
unseen_after: [approvals.request]

# What a form says, where the operation's own description speaks of tools or arguments.
about:
  approvals.request: Ask the approver on duty. A request starts as pending; look for the decision before you act.
  operator.hand_off: "Hand work to the human operator, who sees only your note. Then end your turn: they may hand it back."
  tracker.update: Its status has a form of its own.

# Links from a record to a form, with the form's fields filled from the record's.
shortcuts:
  tickets: [{button: raise_issue, operation: tracker.create, fills: {ticket_id: id}}]
  accounts: [{button: crm.create_contact, operation: crm.create_contact, fills: {account_id: id}}]
  channels: [{button: chat.post, operation: chat.post, fills: {channel: id}}]
  messages: [{button: reply, operation: chat.post, fills: {channel: channel_id, thread_id: id}}]
  emails: [{button: reply, operation: mail.send, fills: {reply_to: id, to: sender, subject: subject}}]
