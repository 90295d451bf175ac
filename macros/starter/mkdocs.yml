site_name: "@TITLE@"
site_url: !ENV [SITE_URL, "http://localhost:8000/"]

@LOOK@

markdown_extensions: [admonition, attr_list, md_in_html]

plugins:
  - search
  - rollbook:
      # Readers' saves are kept under this name, so leave it be if you rename the book.
      book_id: "@ID@"
