description: Serves the images of scmt image to boards with no card
standby-warning: The roots of boards with no card stay on one master. After a takeover, these boards need a power cycle, and get blank roots.
