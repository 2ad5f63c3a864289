"""The ledger file: read without a lock, changed under one."""

from __future__ import annotations

from ..runtime import fastjson
from ..runtime.clock import timestamp
from ..runtime.regular_file import open_to_read
from ..text.decoding import decode
from .atomic_files import append_lines, rename_over, replace_file, unused_name
from .data_paths import ARCHIVE, LEDGER, LEDGER_LOCK
from .locks import LockedFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..learning.entry import Ledger

LIVE_ENTRIES = 200


class LedgerFile:
    __slots__ = ("_directory", "_ledger", "_text", "moved_aside", "path")

    def __init__(self, directory: str) -> None:
        self._directory = directory
        self.path = f"{directory}/{LEDGER}"
        self.moved_aside: str | None = None  # where `change` put a damaged file
        self._text: str | None = None
        self._ledger: Ledger | None = None

    def mentions(self, text: str) -> bool:
        """Returns whether the file holds the text, without parsing it."""
        return text in self._read_text()

    def read(self) -> Ledger:
        """Returns the ledger, which is empty if there is no file. Raises DamagedLedgerError or NewerLedgerError."""
        if self._ledger is None:
            self._ledger = parse_ledger(self._read_text())
        return self._ledger

    def lock(self, patience: float) -> LockedFile:
        lock = LockedFile(f"{self._directory}/{LEDGER_LOCK}", patience)
        if not lock.is_held:
            lock.close()
            raise TimeoutError(f"another process holds the lock on {self.path}")
        return lock

    def change(self, apply: Callable[[Ledger], object], patience: float = 10) -> None:
        """Applies a change to the latest ledger and stores it. If `apply` raises, nothing is written."""
        from ..learning.document import empty_ledger
        from ..learning.entry import DamagedLedgerError

        with self.lock(patience):
            self._text = self._ledger = None  # another process may have written since
            try:
                ledger, is_damaged = self.read(), False
            except DamagedLedgerError:
                ledger, is_damaged = empty_ledger(), True
            self._text = self._ledger = None
            apply(ledger)
            if is_damaged:
                self.moved_aside = unused_name(f"{self.path}.damaged-{timestamp().replace(':', '')}")
                rename_over(self.path, self.moved_aside)
            self._write(ledger)

    def _read_text(self) -> str:
        if self._text is None:
            try:
                with open_to_read(self.path) as file:
                    self._text = decode(file.read())
            except FileNotFoundError:
                self._text = ""
        return self._text

    def _write(self, ledger: Ledger) -> None:
        # Archive first: a kill in between repeats an entry, which readers skip, and loses none.
        if overflow := ledger["resolutions"][:-LIVE_ENTRIES]:
            append_lines(
                f"{self._directory}/{ARCHIVE}", "".join(f"{fastjson.dumps(one)}\n" for one in overflow).encode()
            )
        head = fastjson.dumps({key: value for key, value in ledger.items() if key != "resolutions"})
        entries = fastjson.dumps(ledger["resolutions"][-LIVE_ENTRIES:])[1:-1].replace('}, {"id"', '},\n{"id"')
        replace_file(self.path, f'{head[:-1]}, "resolutions": [\n{entries}\n]}}\n'.encode(), is_locked=True)


def parse_ledger(text: str) -> Ledger:
    from ..learning.document import checked_ledger, empty_ledger
    from ..learning.entry import DamagedLedgerError

    if not text.strip():
        return empty_ledger()
    try:
        document = fastjson.loads(text)
    except ValueError as error:
        raise DamagedLedgerError(f"it is not valid JSON ({error})") from None
    return checked_ledger(document)
