# Corrections to the example library. The papers, their authors and their numbers are made up.
tide-ledgers:
  year: 2023
  tags: [example]
  note: An example, restored from chunks with small capitals, running heads and split words.
storm-surges:
  tags: [example]
  note: An example, restored from chunks with numeric citations and a table in pieces.
tide-staff:
  year: 2021
  tags: [example]
  note: An example, restored from a converter's Markdown with LaTeX, an HTML table and a picture.
ledgers-talk:
  title: What Old Ledgers Know About the Sea
  year: 2025
  tags: [example]
  note: An example, restored from a slide transcript.
