mcp-atlassian:
  install: uv tool install mcp-atlassian==0.23.1
  settings:
    command: [mcp-atlassian]
    env:
      JIRA_URL: "{url}"
      JIRA_USERNAME: "{email}"
      JIRA_API_TOKEN: "{token}"
      TOOLSETS: all
      FASTMCP_CHECK_FOR_UPDATES: "off"
      FASTMCP_SHOW_SERVER_BANNER: "false"
    replaces: [jira_*]

salesforce-mcp:
  install: npm install --global @salesforce/mcp@0.30.15 (it needs Node 22 or later)
  settings:
    command: [sf-mcp-server, --orgs, DEFAULT_TARGET_ORG, --toolsets, data, --no-telemetry]
    env:
      SF_USE_GENERIC_UNIX_KEYCHAIN: "true"
      SF_DISABLE_TELEMETRY: "true"
      SF_DISABLE_LOG_FILE: "true"
    # What `sf org login access-token` would leave, so that the Salesforce CLI is not needed.
    files:
      .sf/config.json: '{"target-org": "agent@company.test"}'
      .sfdx/agent@company.test.json: >-
        {"username": "agent@company.test", "orgId": "00D000000000001EAA", "accessToken": "{token}",
        "instanceUrl": "{url}", "loginUrl": "{url}", "isDevHub": false}
    # It can only query, so the other tools for Salesforce stay.
    replaces: [salesforce_query, salesforce_query_more]
