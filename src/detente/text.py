"""The one way in which names are compared, and in which content becomes an identifier."""

import hashlib
import unicodedata


class _Folding(dict[int, str]):
    """A `str.translate` table that works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        base = unicodedata.normalize("NFD", character)[0].lower()[0]
        self[code] = base if character.isalnum() else " "
        return self[code]


_FOLDING = _Folding()
_ASCII_FOLDING = bytes(ord(_FOLDING[code % 128]) for code in range(256))


def fold(text: str) -> str:
    """Drop case and accents and blank out punctuation, keeping every offset."""
    if text.isascii():  # Bytes need no look-up for each character.
        return text.encode().translate(_ASCII_FOLDING).decode()
    return text.translate(_FOLDING)


def name_key(name: str) -> str:
    """What all spellings of a name share: "José  Sócrates" gives "jose socrates"."""
    return " ".join(fold(name).split())


def tidy(text: str) -> str:
    """With composed accents and single spaces, as news has once it is read."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def digest(*parts: object) -> str:
    """A stable 128-bit hash of the parts, in hexadecimal."""
    content = "\x1f".join(map(str, parts)).encode(errors="surrogatepass")
    return hashlib.blake2b(content, digest_size=16).hexdigest()
