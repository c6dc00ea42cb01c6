description: A changed interface, for the web tier. Every trial has renamed labels, and each other change half of the time.
changes:
  - {kind: renamed_labels}
  - {kind: moved_fields, rate: 0.5}
  - {kind: column_order, rate: 0.5}
  - {kind: page_size, rate: 0.5}
  - {kind: cookie_banner, rate: 0.5}
  - {kind: whats_new, rate: 0.5}
  - {kind: expired_login, rate: 0.5}
  - {kind: slow_page, rate: 0.5}
  - {kind: lost_submit, rate: 0.5}
