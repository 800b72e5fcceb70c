"""The templates of the Markdown pages, and the theme."""
