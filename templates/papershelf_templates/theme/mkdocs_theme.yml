extends: material

font: false  # Material would fetch its fonts from Google
favicon: assets/papershelf/icon.svg
palette:
  primary: custom
  accent: custom
icon:
  logo: material/bookshelf

static_templates:
  - 404.html
  - search/index.html
