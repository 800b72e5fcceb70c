"""Ask a web service politely: one request at a time, at its pace, and not at all once it has said no."""

import os
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from papershelf.readers.limits import megabytes

SILENCE = 30  # seconds without a byte, after which a request is given up
LONGEST_DOWNLOAD = 600  # seconds
TRIES = 3
BACK_OFF = 10  # seconds before the second try, where the service names none; doubled for the third
LONGEST_WAIT = 300  # seconds; a build does not sit through a longer Retry-After
LONGEST_PAUSE = 24 * 3600  # seconds that a Retry-After can hold later builds back
MOST_REDIRECTS = 5
MOST_FAILURES = 3  # in a row; then it is the service that is down, and not the paper
PIECE = 1 << 16  # bytes
ABSENT = {204, 400, 404, 406, 410}
LOCAL_ENDINGS = {"localhost", "local", "internal", "lan"}
BUSY = {429, 500, 502, 503, 504}


class FetchError(Exception):
    """It may work another time."""


class AbsentError(FetchError):
    """The service does not have it, or not in a form that can be used."""


class OversizedError(AbsentError):
    """The service has it, but it is over our limit."""


class ServiceDownError(FetchError):
    """Nothing more is asked of it in this build."""


class Service:
    def __init__(self, address: str, pause: float, turn_file: Path, may_lead_to: Callable[[str], bool]) -> None:
        """The date of `turn_file` is when the next request may start, so that the pace holds from build to build."""
        self.address = address.rstrip("/")
        self._pause, self._turn_file, self._may_lead_to = pause, turn_file, may_lead_to
        self.host = urlsplit(address).hostname or address
        self._failures = 0
        self._session = requests.Session()
        self._session.headers["User-Agent"] = f"papershelf/{version('papershelf')}"

    def get(self, path: str, accept: str, limit: int) -> bytes:
        cause = ""
        for attempt in range(TRIES):
            try:
                with self._follow(f"{self.address}/{path}", accept) as response:
                    if response.status_code not in BUSY:
                        self._failures = 0
                        return b"".join(self._body(response, limit))
                    cause = f"{self.host} is busy (status {response.status_code})"
                    self._hold(max(_retry_after(response) or BACK_OFF * 2**attempt, self._pause))
            except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
                if _is_unreachable(error):
                    raise ServiceDownError(f"{self.host} {_why_unreachable(error)}") from error
                cause = f"{self.host} broke off, or was silent for {SILENCE} s"
        self._failures += 1
        raise (ServiceDownError if self._failures >= MOST_FAILURES else FetchError)(cause)

    def close(self) -> None:
        self._session.close()

    def _follow(self, address: str, accept: str) -> requests.Response:
        """Each step waits its turn, and is checked before it is taken."""
        for _ in range(MOST_REDIRECTS + 1):
            self._wait_for_turn()
            self._hold(self._pause)
            # Not through the session, which would read the whole body of a redirect.
            request = self._session.prepare_request(requests.Request("GET", address, {"Accept": accept}))
            settings: Any = self._session.merge_environment_settings(address, {}, True, None, None)
            response = self._session.get_adapter(address).send(request, timeout=SILENCE, **settings)
            if not response.is_redirect:
                return response
            response.close()
            address = self._checked(address, response.headers["Location"])
        raise AbsentError(f"{self.host} redirects in a circle")

    def _checked(self, address: str, location: str) -> str:
        with suppress(ValueError):
            target = urlsplit(urljoin(address, location))
            is_own = target[:2] == urlsplit(self.address)[:2]
            if is_own or (
                target.scheme in ("http", "https") and not target.port and self._may_lead_to(target.hostname or "")
            ):
                return (target if is_own else target._replace(scheme="https")).geturl()
        raise AbsentError(f"{self.host} redirects to an address that is not followed")

    def _body(self, response: requests.Response, limit: int) -> Iterator[bytes]:
        status, is_own = response.status_code, urlsplit(response.url).hostname == self.host
        if status == requests.codes.forbidden and is_own:
            raise ServiceDownError(f"{self.host} refuses this machine (status {status})")
        if status != requests.codes.ok:
            raise (AbsentError if status in ABSENT else FetchError)(f"{self.host} does not give it (status {status})")
        too_large = OversizedError(f"it is larger than {megabytes(limit)}")
        if (declared := response.headers.get("Content-Length", "")).isdecimal() and int(declared) > limit:
            raise too_large
        size, deadline = 0, time.monotonic() + LONGEST_DOWNLOAD
        while piece := response.raw.read1(PIECE, decode_content=True):
            if (size := size + len(piece)) > limit:
                raise too_large
            if time.monotonic() > deadline:
                raise FetchError(f"it had not arrived after {LONGEST_DOWNLOAD} s")
            yield piece

    def _wait_for_turn(self) -> None:
        wait = self._turn_file.stat().st_mtime - time.time() if self._turn_file.exists() else 0
        if wait > LONGEST_WAIT:
            raise ServiceDownError(f"{self.host} has asked for a pause, of which {wait / 60:.0f} minutes are left")
        time.sleep(max(wait, 0))

    def _hold(self, seconds: float) -> None:
        self._turn_file.parent.mkdir(parents=True, exist_ok=True)
        self._turn_file.touch()
        os.utime(self._turn_file, (time.time() + seconds,) * 2)


def is_public_name(host: str) -> bool:
    """As against a number, or a name on the local network. Whoever registers a DOI chooses where it leads."""
    name, _, ending = host.rstrip(".").rpartition(".")
    return bool(name) and ":" not in name and ending.isalpha() and ending not in LOCAL_ENDINGS


def _retry_after(response: requests.Response) -> float:
    """In seconds. The header is a number or a date."""
    value = response.headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        seconds = int(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
        return min(seconds, LONGEST_PAUSE)
    return 0


def _is_unreachable(error: Exception) -> bool:
    """No connection was made at all."""
    return bool(error.args) and isinstance(error.args[0], urllib3.exceptions.MaxRetryError)


def _why_unreachable(error: Exception) -> str:
    cause = next(iter(getattr(error.args[0].reason, "args", ())), None)
    if not isinstance(cause, ssl.SSLCertVerificationError):
        return "cannot be reached"
    advice = "if your network has an authority of its own, name its file in REQUESTS_CA_BUNDLE"
    return f"has a certificate that is not trusted ({cause.verify_message}; {advice})"
