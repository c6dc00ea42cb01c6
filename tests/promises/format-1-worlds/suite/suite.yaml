format: 1
mined:
  task-26086cd831: ad71cccdf5212d4a
  task-20fb087bba: 800b081ef13096fd
  task-38e01d970c: 50ee951eb58bedcf
  task-d02d661d3a: 04a2e4ae449b3a83
  task-e7623d2ed5: 365d80e1b5dec6d1
  task-42cf031db5: c44c8fc256a48046
  task-e80b5a32c7: 72c6bb4fedc2838c
  task-843037b6ed: c9ef433cca602cfc
  faults/recorded.yaml: 8ed9e9531c422823
mined_with: 6d3e1c755ab47093
