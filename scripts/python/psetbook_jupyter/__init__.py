"""The parts of psetbook that run inside nbconvert."""

import sys

# jsonschema spends a second importing this optional checker of IRIs, which no notebook needs.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
