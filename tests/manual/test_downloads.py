"""What fetching.md promises, against a stand-in for the services."""

import signal
import ssl
import time
from contextlib import closing
from itertools import count, pairwise
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import trustme
from requests.adapters import HTTPAdapter

from building.shelves import PATIENCE, Shelf, eventually
from hosting.test_withholding import git
from identity.libraries import paper, pdf
from identity.stand_ins import StandIn
from papershelf.readers.fetching import downloads, service

ID, TITLE = "2101.00001", "Counting Eels in Cold Creeks"
WORK = {"type": "journal-article", "title": TITLE, "container-title": "Fetched Notes", "volume": "77"}
WORK |= {"author": [{"given": "Ann B.", "family": "Lee"}], "issued": {"date-parts": [[2019, 3]]}}
HOUR = 3600


@pytest.fixture
def web(monkeypatch):
    """Waiting moves its clock on, and takes no time."""

    def sleep(seconds):
        web.now += seconds

    def now():
        return web.now

    web = StandIn(now)
    web.now, web.titles, web.pdfs = float(int(time.time())), {ID: TITLE}, {f"{ID}v2": pdf(TITLE)}
    web.works = {f"10.1000/{number}": WORK for number in range(3)}
    for module in (service, downloads):
        monkeypatch.setattr(module, "time", SimpleNamespace(time=now, monotonic=now, sleep=sleep))
    for name in ("PAPERSHELF_ARXIV_URL", "PAPERSHELF_DOI_URL"):
        monkeypatch.setenv(name, web.address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield web
    web.close()


def test_front_matter_overrules_what_is_fetched(library, web):
    front = "---\ndoi: 10.1000/0\nauthors: [Annie Lee]\nyear: 2018\nvenue: Typed Notes\n---\n"
    library.add({"a.md": front + paper(TITLE)}).build(fetch=True)
    assert all(words in library.page("a") for words in ("Annie Lee", "<time>2018<", "Typed Notes</cite> 77"))


def test_what_is_fetched_overrules_a_tables_columns_but_for_the_abstract(library, web):
    web.works["10.1000/0"] = WORK | {"abstract": "As fetched."}
    row = {"paper_id": "a", "doi": "10.1000/0", "venue": "Column Notes", "abstract": "As listed.", "text": paper(TITLE)}
    library.add({"a.jsonl": [row]}).build(fetch=True, full_text=False)
    assert all(words in library.page("a") for words in ("Fetched Notes", "As listed."))


def test_a_doi_with_a_full_record_is_not_asked_for_and_others_four_times_a_second(library, web):
    record = (
        "title={Kelp}, author={Dunn, Cy}, journal={Sea Letters}, year=2011, volume=1, pages={1--9}, doi={10.1000/0}"
    )
    library.add({"a.bib": f"@article{{dunn, {record}}}"})
    library.build(sources=["papers", "doi:10.1000/1", "doi:10.1000/2"], fetch=True, records=True)
    times = {path: when for path, when in zip(web.asked, web.times, strict=True) if path.startswith("/10.")}
    assert list(times) == ["/10.1000/1", "/10.1000/2"]
    assert all(later - earlier >= 0.25 for earlier, later in pairwise(times.values()))


def test_the_id_may_come_from_the_files_name_or_the_first_page(library, web):
    web.titles["2101.00002"] = "Late Moss"
    library.add({f"{ID}.md": paper(TITLE), "moss.pdf": pdf("Late Moss", stamp="2101.00002v1")}).build(fetch=True)
    assert all("Ann B. Lee" in library.page(name) for name in (ID, "moss"))
    assert [path for path in web.asked if path.startswith("/pdf/")] == [f"/pdf/{ID}v2"]


def test_a_deleted_download_is_fetched_again(library, web):
    library.build(sources=[f"arxiv:{ID}"])
    [download] = (library.folder / ".papershelf/downloads").rglob("*.pdf")
    download.unlink()
    library.build(sources=[f"arxiv:{ID}"])
    assert download.exists() and web.asked.count(f"/pdf/{ID}v2") == 2


def test_an_unknown_paper_is_asked_for_again_after_a_day(library, web):
    library.add({"a.md": "---\ndoi: 10.1000/unknown\n---\n" + paper(TITLE)})
    for hours, requests in ((0, 1), (23, 1), (2, 2)):
        web.now += hours * HOUR
        library.build(fetch=True)
        assert len(web.asked) == requests


def test_the_command_fetches_only_when_asked_and_keeps_its_downloads_out_of_git(shelf, web):
    shelf.write("papers/a.md", "---\ndoi: 10.1000/0\n---\n" + paper(TITLE))
    shelf.run("build", "papers", "doi:10.1000/none", status=1)
    assert web.asked == ["/10.1000/none"]
    shelf.run("build", "--fetch")
    assert "Fetched Notes" in shelf.page("a")
    git(shelf, "init", "-q")
    assert ".papershelf/downloads/" in git(shelf, "status", "--porcelain", "--ignored", "--untracked-files")


def test_downloads_outlast_an_upgrade(library, web):
    library.build(sources=[f"arxiv:{ID}"])
    asked = list(web.asked)
    library.write("packages/reeds-2.dist-info/METADATA", "Name: reeds\nVersion: 2\n")
    output = Shelf(library.folder).run("build", f"arxiv:{ID}", env={"PYTHONPATH": str(library.folder / "packages")})
    assert output.startswith("Built 1 paper") and web.asked == asked


def test_metadata_is_asked_for_100_papers_at_a_time(library, web):
    library.build(sources=[f"arxiv:2101.{number:05}" for number in range(1, 102)], full_text=False)
    assert [path.count("2101.") for path in web.asked] == [100, 1]


@pytest.mark.parametrize(("path", "megabytes"), [("/10.1000/0", 20), (f"/pdf/{ID}v2", 100)])
def test_an_answer_past_its_size_is_not_taken(library, web, path, megabytes):
    web.faults[path] = [(200, {"Content-Length": megabytes * 1_000_000 + 1}, b"")]
    library.add({"a.md": paper("Late Moss")}).build(sources=["papers", "doi:10.1000/0", f"arxiv:{ID}"])
    assert f"larger than {megabytes} MB" in library.messages


@pytest.mark.parametrize(("minutes", "is_taken"), [(9.9, True), (10.1, False)])
def test_a_file_has_ten_minutes_to_arrive(library, web, minutes, is_taken):
    readings = count(step=60 * minutes)  # the clock is read as a download starts, and after each piece
    service.time.monotonic = lambda: next(readings)
    built = library.add({"a.md": paper("Late Moss")}).build(sources=["papers", "doi:10.1000/0"])
    assert (TITLE in built.values(), "had not arrived" in library.messages) == (is_taken, not is_taken)


@pytest.fixture
def addresses(web, monkeypatch):
    """Those that the build asks for. Whatever host they name, the request goes to the stand-in."""

    def send_to_stand_in(adapter, request, **options):
        asked.append(request.url)
        request.url = web.address + request.path_url
        return send(adapter, request, **options | {"proxies": {}})

    asked, send = [], HTTPAdapter.send
    monkeypatch.setattr(HTTPAdapter, "send", send_to_stand_in)
    return asked


@pytest.mark.parametrize(
    ("path", "host", "is_followed"),
    [
        ("/10.1000/0", "agency.example", True),
        ("/10.1000/0", "printer.local", False),
        ("/10.1000/0", "127.0.0.1", False),
        (f"/pdf/{ID}v2", "stand-in.arxiv.org", True),
        (f"/pdf/{ID}v2", "agency.example", False),
    ],
)
def test_a_redirect_is_followed_over_https_and_only_to_some_hosts(library, web, addresses, path, host, is_followed):
    web.faults[path] = [(302, {"Location": f"http://{host}{path}"}, b"")]
    library.build(sources=["doi:10.1000/0", f"arxiv:{ID}"])
    elsewhere = {urlsplit(address)[:2] for address in addresses if not address.startswith(web.address)}
    assert elsewhere == ({("https", host)} if is_followed else set())
    assert ("is not followed" in library.messages) != is_followed


@pytest.mark.parametrize(("redirects", "is_taken"), [(5, True), (6, False)])
def test_five_redirects_are_followed(library, web, redirects, is_taken):
    web.faults[f"/pdf/{ID}v2"] = [(302, {"Location": f"/pdf/{ID}v2"}, b"")] * redirects
    library.build(sources=[f"arxiv:{ID}"])
    assert library.publishes(f"{TITLE} alone") == is_taken


def test_https_proxy_is_obeyed(shelf, web, monkeypatch):
    for name in ("https_proxy", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    mirror = StandIn(time.time)
    place = mirror.address.removeprefix("http://")
    settings = {"PAPERSHELF_DOI_URL": f"https://{place}", "HTTPS_PROXY": web.address}
    shelf.run("build", "doi:10.1000/0", env=settings, status=1)
    mirror.close()
    assert web.asked == [f"CONNECT {place}"]


def test_after_ctrl_c_only_the_file_that_was_under_way_is_started_again(shelf, web):
    web.works = {doi: WORK | {"title": f"Eels in Creek {doi[-1]}"} for doi in web.works}
    web.faults["/10.1000/1"] = [(None, {}, b"")]
    sources = [f"doi:{doi}" for doi in web.works]
    with shelf.start("build", *sources) as process:
        eventually(lambda: "/10.1000/1" in web.asked)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=PATIENCE)[0], process.returncode) == ("Interrupted.\n", 130)
    shelf.run("build", *sources)
    assert [web.asked.count(f"/{doi}") for doi in web.works] == [1, 2, 1]
    assert len(shelf.published()) == 3


def test_https_needs_a_certificate_that_is_trusted(shelf, web):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    shelf.write("trusted.pem", authority.cert_pem.bytes().decode())
    with closing(StandIn(time.time, tls)) as mirror:
        mirror.works, settings = web.works, {"PAPERSHELF_DOI_URL": mirror.address}
        refusal = shelf.run("build", "doi:10.1000/0", env=settings, status=1)
        assert "certificate" in refusal and "REQUESTS_CA_BUNDLE" in refusal and not mirror.asked
        shelf.run("build", "doi:10.1000/0", env=settings | {"REQUESTS_CA_BUNDLE": "trusted.pem"})
    assert [TITLE in shelf.page(name) for name in shelf.published()] == [True]
