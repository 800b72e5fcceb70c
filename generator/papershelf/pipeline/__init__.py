"""From sources to Markdown pages: read, restore each paper, link the library, write each page.

`generate.py` is the place to start. The two steps that work on single papers run in `workers.py` and are cached.
"""
