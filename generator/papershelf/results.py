"""What the API returns."""

from dataclasses import dataclass
from pathlib import Path

from papershelf.terminal import counted


@dataclass(frozen=True, slots=True)
class BuildResult:
    site: Path
    papers: tuple[str, ...]  # their ids
    refusals: tuple[str, ...] = ()  # input that was left out, each with its place, cause and fix
    notices: tuple[str, ...] = ()
    unchanged: bool = False  # the site was already up to date

    @property
    def complete(self) -> bool:
        return not self.refusals

    @property
    def summary(self) -> str:
        built = f"{'Up to date:' if self.unchanged else 'Built'} {counted(len(self.papers), 'paper')}"
        return built if self.complete else f"{built}, with {counted(len(self.refusals), 'error')}"


@dataclass(frozen=True, slots=True)
class Finding:
    code: str  # one of those in docs/commands.md
    reason: str
    advice: str
    severity: int  # from 1 to 100, which is no page at all


@dataclass(frozen=True, slots=True)
class PaperCheck:
    id: str
    title: str
    source: str
    findings: tuple[Finding, ...]  # the worst first

    @property
    def severity(self) -> int:
        return sum(finding.severity for finding in self.findings)


@dataclass(frozen=True, slots=True)
class CheckResult:
    papers: tuple[PaperCheck, ...]  # every paper, the worst first
    refusals: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
