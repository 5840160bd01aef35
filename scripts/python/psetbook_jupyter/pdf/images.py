"""Pictures for the PDF. Typst may read only its scratch folder, so each is copied there."""

import os
import re
from pathlib import Path
from urllib.parse import unquote
from urllib.request import urlopen

from .blocks import Block, ExportError, decode_picture

SIGNATURES = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg": rb"(\xef\xbb\xbf)?\s*(<[?!].*?)?<svg",
}


class ImageStore:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self.folder, self.scratch = folder, scratch
        self.count = 0
        self.user_files: set[str] = set()

    def add(self, content: bytes, place: str) -> str:
        """Stores a picture under the ending that its content calls for, and gives its name."""
        for ending, signature in SIGNATURES.items():
            if re.match(signature, content[:4096], re.DOTALL):
                self.count += 1
                (self.scratch / f"{self.count}.{ending}").write_bytes(content)
                return f"{self.count}.{ending}"
        raise ExportError(
            f"{place}: this is not a JPEG, PNG, GIF, WebP or SVG image. Save it as one."
        )

    def add_link(self, link: str, block: Block) -> str:
        """Stores what a Markdown or HTML image points to."""
        name = unquote(link)
        if link.startswith("data:"):
            return self.add(urlopen(link).read(), block.place)
        if link.startswith("attachment:"):
            bundle = block.attachments.get(name.removeprefix("attachment:"))
            if not bundle:
                raise ExportError(
                    f'{block.place}: the pasted image "{name}" is missing. Paste it again.'
                )
            return self.add(decode_picture(*next(iter(bundle.items()))), block.place)
        if re.match(r"(\w+:)?//", link):
            raise ExportError(
                f'{block.place}: "{link}" is not fetched. Save the image beside the notebook.'
            )
        file = Path(os.path.normpath(self.folder / name))
        if not file.is_file():
            raise ExportError(f'{block.place}: the image "{name}" is missing.')
        stored = self.add(file.read_bytes(), f'{block.place}, "{name}"')
        self.user_files.add(str(file))
        return stored
