"""Report the rows of a file that cannot be used. The build goes on, unless one of them may withhold a paper."""

from papershelf.problems import Report
from papershelf.readers.formats.rows import Row
from papershelf.readers.limits import MOST_REFUSALS
from papershelf.readers.metadata.buried import seems_to_withhold, withholding_of_row
from papershelf.readers.sources.files import SourceFile, UnsafeSourceError


class BadRows:
    def __init__(self, file: SourceFile, has_switches: bool, report: Report) -> None:
        """`has_switches`: other rows of the file say whether their papers are withheld."""
        self._name, self._has_switches, self._report = file.name, has_switches, report
        self._count = 0

    def refuse(self, row: Row, fault: str) -> None:
        place = f"{self._name}, row {row.number}"
        if (row.fault and self._has_switches) or seems_to_withhold(row.unread) or withholding_of_row(row.record, []):
            raise UnsafeSourceError(f"{place}: may withhold a paper, but {fault}")
        self._count += 1
        if self._count <= MOST_REFUSALS:
            self._report.refuse(place, fault)

    def count_the_rest(self) -> None:
        if self._count > MOST_REFUSALS:
            self._report.refuse(self._name, f"{self._count - MOST_REFUSALS} more rows could not be read")
