site_name: papershelf
site_description: Turns text extracted from research papers into a searchable site.

theme:
  name: papershelf

plugins:
  - papershelf:
      sources: [examples]
      corrections: examples/papers.yml
