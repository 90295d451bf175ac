site_name: "@TITLE@"
site_description: "@DESCRIPTION@"
site_url: !ENV [SITE_URL, ""]

# Both paths start from this file's folder. The site cannot go among the pages.
docs_dir: "@DOCS@"
site_dir: "@SITE@"

@LOOK@
@EXTENSIONS@
plugins:
  - search
  - rollbook:
      # Readers' saves are kept under this name, so leave it be if you rename the book.
      book_id: "@ID@"
      dialect: "@DIALECT@"
