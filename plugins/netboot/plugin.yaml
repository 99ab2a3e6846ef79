description: Serves the images of scmt image to boards with no card
