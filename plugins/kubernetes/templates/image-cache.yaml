# Written by SCMT; edits are overwritten.
version: 0.1
log: {level: warn, accesslog: {disabled: true}}
storage:
  filesystem: {}
  # The cache deletes an image a week after it fetched it. Nobody can push one.
  delete: {enabled: true}
  maintenance: {readonly: {enabled: true}}
