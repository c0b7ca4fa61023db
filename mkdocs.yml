site_name: keypeg
site_dir: build/site
strict: true
use_directory_urls: false # So that it can be read from a disk.
exclude_docs: "*.py*"
hooks: [docs/site_examples.py]
theme:
  name: material
  font: false
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
nav:
  - Overview: index.md
  - playing.md
  - words.md
  - games.md
  - embedding.md
  - strategies.md
  - search.md
  - certificates.md
  - drawing.md
  - Reference: [api.md, commands.md, files.md, duel-protocol.md]
  - Figures: [performance.md, records.md, platforms.md]
  - internals.md
markdown_extensions:
  - attr_list
  - mkdocs-click
  - pymdownx.highlight
  - pymdownx.superfences
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_options: { warn_unknown_params: false, warn_missing_types: false }
            docstring_section_style: list
            extensions: [docs/site_examples.py]
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_toc_entry: false
            show_source: false
