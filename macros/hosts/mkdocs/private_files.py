"""Takes private pages and comments out of MkDocs' files, before any other plugin reads them."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from macros.book.left_out import LeftOut, is_markdown, posts_folder
from macros.hosts.mkdocs.config import plugins_of_class


def sift_files(files: Files, config: MkDocsConfig, left_out: LeftOut, scratch: Path) -> None:
    """Leave only the public text in each file. `scratch` is a folder that outlasts the build."""
    blogs = [each.config for each in plugins_of_class(config, "BlogPlugin")]
    posts = tuple(posts_folder(blog) for blog in blogs if blog.get("enabled"))
    for file in files:
        if not is_markdown(file.src_uri) or file.inclusion is InclusionLevel.EXCLUDED:
            continue
        is_post = file.src_uri.startswith(posts)
        public = left_out.sift(file.src_uri, file.content_bytes, is_post=is_post)
        if public is None:
            file.inclusion = InclusionLevel.EXCLUDED
            # A quick rebuild would leave the page as it was when it was public.
            Path(file.abs_dest_path).unlink(missing_ok=True)
        if public != file.content_bytes:
            replace_content(file, public or b"", scratch if is_post and public else None)


def replace_content(file: File, content: bytes, copies: Path | None = None) -> None:
    """Give a file other content, and leave it where it was."""
    source = file.abs_src_path
    if copies:
        # The blog opens a post's file for itself, and makes its address from what it finds.
        copy = copies / file.src_uri
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
        source = str(copy)
    file.content_bytes = content
    # Setting the content forgets the path, by which other plugins date a page.
    file.abs_src_path = source
