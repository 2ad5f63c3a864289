"""The ledger file: read without a lock, changed under one."""

from __future__ import annotations

from .. import fastjson
from ..clock import timestamp
from ..regular_file import open_to_read
from ..system import calls
from ..text.decoding import decode
from .files import LockedFile, append_lines, replace_file, unused_name
from .paths import ARCHIVE, LEDGER, LEDGER_LOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..fastjson import Json

LIVE_ENTRIES = 200


class LedgerFile:
    __slots__ = ("_directory", "_ledger", "_text", "moved_aside", "path")

    def __init__(self, directory: str) -> None:
        self._directory = directory
        self.path = f"{directory}/{LEDGER}"
        self.moved_aside: str | None = None  # where `change` put a damaged file
        self._text: str | None = None
        self._ledger: Json | None = None

    def mentions(self, text: str) -> bool:
        """Spares most prompts the parsing."""
        return text in self._read_text()

    def read(self) -> Json:
        """A missing file is an empty ledger. Raises DamagedLedgerError or NewerLedgerError."""
        if self._ledger is None:
            self._ledger = parse_ledger(self._read_text())
        return self._ledger

    def lock(self, patience: float) -> LockedFile:
        lock = LockedFile(f"{self._directory}/{LEDGER_LOCK}", patience)
        if not lock.is_held:
            calls.close(lock.descriptor)
            raise TimeoutError(f"another process holds the lock on {self.path}")
        return lock

    def change(self, apply: Callable[[Json], object], patience: float = 10) -> None:
        """Applies a change to the latest ledger and stores it. If `apply` raises, nothing is written."""
        from ..learning.document import DamagedLedgerError, empty_ledger

        with self.lock(patience):
            earlier, self._text = self._text, None
            if self._read_text() != earlier:
                self._ledger = None
            try:
                ledger, is_damaged = self.read(), False
            except DamagedLedgerError:
                ledger, is_damaged = empty_ledger(), True
            stored = list(ledger["resolutions"])  # kept alive, so that their ids stay theirs
            known_lines = _lines_by_identity(self._read_text(), stored)
            self._text = self._ledger = None
            apply(ledger)
            if is_damaged:
                self.moved_aside = unused_name(f"{self.path}.damaged-{timestamp().replace(':', '')}")
                calls.replace(self.path, self.moved_aside)
            self._write(ledger, known_lines)

    def _read_text(self) -> str:
        if self._text is None:
            try:
                with open_to_read(self.path) as file:
                    self._text = decode(file.read())
            except FileNotFoundError:
                self._text = ""
        return self._text

    def _write(self, ledger: Json, known_lines: dict[int, str]) -> None:
        lines = [known_lines.get(id(entry)) or fastjson.dumps(entry) for entry in ledger["resolutions"]]
        # Archive first: a kill in between repeats an entry, which readers skip, and loses none.
        if overflow := lines[:-LIVE_ENTRIES]:
            append_lines(f"{self._directory}/{ARCHIVE}", "".join(f"{line}\n" for line in overflow).encode())
        head = fastjson.dumps({key: value for key, value in ledger.items() if key != "resolutions"})
        entries = ",\n".join(lines[-LIVE_ENTRIES:])
        replace_file(self.path, f'{head[:-1]}, "resolutions": [\n{entries}\n]}}\n'.encode(), is_locked=True)


def _lines_by_identity(text: str, entries: list[Json]) -> dict[int, str]:
    """Each entry's line, if the file is laid out as we write it: encoding all 200 again is a millisecond."""
    head, *lines = text.split("\n")
    if not head.startswith('{"schema_version": 1,') or lines[len(entries) :] != ["]}", ""]:
        return {}
    pairs = [(entry, line.rstrip(",")) for entry, line in zip(entries, lines)]
    is_ours = all(line.startswith(f'{{"id": "{entry["id"]}"') and line.endswith("}") for entry, line in pairs)
    return {id(entry): line for entry, line in pairs} if is_ours else {}


def parse_ledger(text: str) -> Json:
    from ..learning.document import DamagedLedgerError, checked_ledger, empty_ledger

    if not text.strip():
        return empty_ledger()
    try:
        document = fastjson.loads(text)
    except ValueError as error:
        raise DamagedLedgerError(f"it is not valid JSON ({error})") from None
    return checked_ledger(document)
