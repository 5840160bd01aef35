"""From a notebook to a PDF: Markdown through pandoc, and the pages through Typst."""
