title: Reviewing customer workspaces
keeper: operations
names: [workspace review, outside-access check, shared-file audit, guest review]
requests:
  - It is time for the review of what we share with customers in the drive. Please carry it out in full.
  - The auditors want the customer workspaces reviewed today. Please do all of them.
about: |
  A case is a document in the folder "Customer workspaces". Each is shared with one guest, and belongs to the customer whose contact that guest is, whatever the file is called.
  Take the share away if the guest is to lose access. File the document in the folder that the rules name.
facts: [leaving, legal_hold, pilot, migrated, frozen, arrears]
mark: {is: [the workspace's guest is a writer], not: [the workspace's guest is only a reader]}
decisions:
  access:
    usual: kept
    values: {kept: "", removed: ""}
    says:
      kept: ["the guest keeps access in the {name}", "the {name} leaves the share in place"]
      removed: ["the guest loses access in the {name}", "the {name} takes the share away"]
  folder: {values: [Customer workspaces, Workspace archive, Workspace quarantine], says: ["the {name} files the document under {value}", "after the {name} the document belongs in {value}"]}
