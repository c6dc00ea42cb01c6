jira_search:
  route: GET /rest/api/3/search/jql
  fixed: {fields: "*navigable"}
  description: >
    Search Jira issues with JQL, which must have a condition. Fields include project, key, type, status, statusCategory,
    priority, resolution, component, assignee, reporter, labels, summary, description, comment, text, created, updated,
    resolved, due and "Zendesk Ticket" (customfield_10050). An issue is open until its status is Done.
    Follow nextPageToken until isLast.
  required:
    jql: {type: string}
  optional:
    fields: {type: array, items: {type: string}, description: "Field ids, *all or *navigable (the default, which lacks comment)."}
    maxResults: {type: integer, description: "50 by default, and at most 100."}
    nextPageToken: {type: string}
    expand: &expand {type: string, description: "changelog, names"}
jira_count_issues:
  route: POST /rest/api/3/search/approximate-count
  description: Count the issues that a JQL query finds.
  required:
    jql: {type: string}
jira_get_issue:
  route: GET /rest/api/3/issue/{issueIdOrKey}
  description: Get a Jira issue, with its comments.
  required: &issue
    issueIdOrKey: {type: string}
  optional:
    fields: {type: array, items: {type: string}, description: All by default.}
    expand: *expand
jira_get_comments:
  route: GET /rest/api/3/issue/{issueIdOrKey}/comment
  description: List an issue's comments, oldest first.
  required: *issue
  optional: &paging
    startAt: {type: integer}
    maxResults: {type: integer}
jira_get_changelog:
  route: GET /rest/api/3/issue/{issueIdOrKey}/changelog
  description: List the changes of an issue's status, assignee, priority and resolution, oldest first.
  required: *issue
  optional: *paging
jira_get_transitions:
  route: GET /rest/api/3/issue/{issueIdOrKey}/transitions
  description: List the transitions that can change an issue's status.
  required: *issue
jira_list_projects:
  route: GET /rest/api/3/project/search
  description: List Jira's projects.
  optional: *paging
jira_list_components:
  route: GET /rest/api/3/component
  description: >
    List the product's parts. Products hold areas, and areas hold components. Each description gives the level, what it
    is part of, and the tag by which Zendesk tickets name it.
  optional:
    <<: *paging
    query: {type: string, description: Part of the name or description.}
    projectIdsOrKeys: {type: array, items: {type: string}}
jira_list_fields:
  route: GET /rest/api/3/field
  description: List the system and custom fields, with their names in JQL.
jira_find_users:
  route: GET /rest/api/3/user/search
  description: Find users and their accountId by name or address.
  required:
    query: {type: string}
  optional: *paging
jira_create_issue:
  route: POST /rest/api/2/issue
  writes: true
  description: Create a Jira issue, in the status To Do.
  required:
    fields:
      type: object
      description: >-
        Required: project {key}, issuetype {name: Bug, Task, Story or Epic}, summary. Optional: description (plain
        text), priority {name: Highest, High, Medium, Low or Lowest}, components [{name}] (one at most), assignee
        {accountId}, labels, duedate, customfield_10050 (the id of the Zendesk ticket that it is raised from).
jira_edit_issue:
  route: PUT /rest/api/2/issue/{issueIdOrKey}
  writes: true
  description: Edit an issue's fields. Its status changes only by a transition.
  required: *issue
  optional:
    fields: {type: object, description: As in jira_create_issue. Null clears a field.}
    update: {type: object, description: 'Such as {"labels": [{"add": "x"}, {"remove": "y"}]}.'}
jira_transition_issue:
  route: POST /rest/api/2/issue/{issueIdOrKey}/transitions
  writes: true
  description: Change an issue's status.
  required:
    <<: *issue
    transition: {type: object, description: "{id}, from jira_get_transitions."}
  optional:
    fields: {type: object, description: "For Done: resolution {name: Fixed (the default), Won't Do, Duplicate or Cannot Reproduce}."}
jira_add_comment:
  route: POST /rest/api/2/issue/{issueIdOrKey}/comment
  writes: true
  description: Comment on an issue.
  required:
    <<: *issue
    body: {type: string}
jira_delete_issue:
  route: DELETE /rest/api/3/issue/{issueIdOrKey}
  writes: true
  description: Delete an issue for good.
  required: *issue
jira_link_issues:
  route: POST /rest/api/2/issueLink
  writes: true
  description: Link two issues. With the type Blocks, the inward issue blocks the outward one. An issue's issuelinks list them.
  required:
    type: {type: object, description: "{name: Blocks, Cloners, Duplicate or Relates}."}
    inwardIssue: {type: object, description: "{key}."}
    outwardIssue: {type: object, description: "{key}."}
jira_delete_link:
  route: DELETE /rest/api/2/issueLink/{linkId}
  writes: true
  description: Remove a link between issues.
  required:
    linkId: {type: string}
