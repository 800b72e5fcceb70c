"""Downloads, from stand-ins that these tests start. Waiting moves a clock on, and takes no time."""

import shutil
import time
from email.utils import formatdate
from itertools import pairwise
from types import SimpleNamespace

import pytest

from identity.libraries import paper, pdf
from identity.stand_ins import StandIn
from papershelf.problems import PapershelfError
from papershelf.readers.fetching import arxiv, service

ONE, TWO = "2101.00001", "2101.00002"
TITLES = {ONE: "Counting Eels in Cold Creeks", TWO: "Salt and the Growth of Reeds"}
WORK = {
    "type": "journal-article",
    "title": "Late Moss on Walls",
    "author": [{"given": "Ann B.", "family": "Lee"}],
    "container-title": "Wall Notes",
    "issued": {"date-parts": [[2019, 3]]},
    "abstract": "<jats:p>It grows.</jats:p>",
}


@pytest.fixture
def clock(monkeypatch):
    def sleep(seconds):
        clock.now += seconds

    clock = SimpleNamespace(now=float(int(time.time())), sleep=sleep)
    clock.time = clock.monotonic = lambda: clock.now
    monkeypatch.setattr(service, "time", clock)
    return clock


@pytest.fixture
def web(monkeypatch, clock):
    web = StandIn(clock.time)
    web.titles, web.works = dict(TITLES), {"10.1000/moss<1>": WORK, "10.1000/moss": WORK}
    web.pdfs = {f"{name}v{n}": pdf(title, trailer=f"/V {n}") for name, title in TITLES.items() for n in (1, 2)}
    for name in ("PAPERSHELF_ARXIV_URL", "PAPERSHELF_DOI_URL"):
        monkeypatch.setenv(name, web.address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield web
    web.close()


@pytest.fixture
def chunks(library):
    return library.add(
        {
            "t.jsonl": [
                {"paper_id": ONE + "v1", "text": paper(TITLES[ONE])},
                {"paper_id": TWO, "text": paper(TITLES[TWO])},
            ]
        }
    )


def with_pdfs(library):
    return [page.metadata.arxiv_id for page in library.shelf.papers.values() if page.pdf]


def test_nothing_is_asked_unless_the_user_asks(chunks, web):
    chunks.build()
    assert web.asked == []
    assert "would complete 2 papers with figures and formulas from arXiv's PDFs, in about 9 seconds" in chunks.messages


def test_pdfs_and_metadata_come_at_arxivs_pace_in_the_right_version_and_only_once(chunks, web):
    chunks.build(fetch=True)
    assert web.asked == [f"/api/query?id_list={ONE}v1,{TWO}&max_results=2", f"/pdf/{ONE}v1", f"/pdf/{TWO}v2"]
    assert all(later - earlier >= 3 for earlier, later in pairwise(web.times))
    metadata = chunks.metadata(TWO)
    assert (str(metadata.authors[0]), metadata.date, metadata.categories) == ("Ann B. Lee", "2021-01-04", ["cs.LG"])
    page = chunks.page(TWO)
    assert f"arxiv.org/pdf/{TWO}v2" in page
    shutil.rmtree(chunks.folder / ".papershelf/cache")
    for fetch in (True, False):
        chunks.build(fetch=fetch)
        assert (len(web.asked), with_pdfs(chunks), chunks.page(TWO), chunks.messages) == (3, [ONE, TWO], page, "")


def test_identifiers_are_sources(library, web):
    sources = [f"arXiv:{ONE}", "doi:10.1000/moss<1>", "doi:10.1000/none", "arxiv:0501.1234"]
    assert library.build(sources=sources) == {"10.1000-moss-1-": WORK["title"], ONE: TITLES[ONE]}
    assert f"{TITLES[ONE]} alone" in library.page(ONE)
    metadata = library.metadata("10.1000-moss-1-")
    assert (metadata.venue, metadata.year, metadata.abstract, metadata.genre) == (
        "Wall Notes",
        2019,
        "It grows.",
        "article-journal",
    )
    assert [refusal.partition(": ")[0] for refusal in library.refusals] == sources[:1:-1]
    assert not any("0501" in path for path in web.asked)


def test_ids_from_records_and_corrections_are_fetched_and_the_users_word_stands(library, web):
    library.add({"a.bib": f"@misc{{lee, title={{My Title}}, eprint={{{ONE}}}}}", "b.md": paper(TITLES[TWO])})
    built = library.build(f"b: {{arxiv_id: {TWO}, year: 1999}}", fetch=True, records=True)
    assert (built, with_pdfs(library)) == ({"b": TITLES[TWO], "lee": "My Title"}, [TWO, ONE])
    assert (library.metadata("b").date, library.metadata("b").abstract) == ("1999", "As arXiv has it.")


def test_a_printed_doi_fills_in_only_the_paper_that_it_describes(library, web):
    library.add({"a.md": paper("Late moss on walls", imprint="doi:10.1000/moss")})
    library.add({"b.md": paper("A Reply", authors="Cy Dunn and Di Ek", imprint="doi:10.1000/moss")}).build(fetch=True)
    assert (library.metadata("a").venue, library.metadata("b").venue) == ("Wall Notes", "")


def test_only_valid_ids_of_published_papers_are_fetched(chunks, web):
    rows = [
        {"paper_id": name, "pdf_url": f"{web.address}/x.pdf", "text": f"See {web.address}/{name}"}
        for name in ("report/1234567", "0501.1234")
    ]
    chunks.add({"u.jsonl": rows}).build(f"{ONE}: {{exclude: true}}\n{TWO}: {{full_text: false}}", fetch=True)
    assert web.asked == [f"/api/query?id_list={TWO}&max_results=1"]


def test_metadata_comes_in_batches_and_a_rejected_id_costs_no_other(library, web):
    web.titles = {f"2101.{n:05}": f"Work {n}" for n in range(1, 13)}
    web.rejected = {"2101.00005"}
    built = library.build(sources=[f"arxiv:{name}" for name in web.titles], full_text=False)
    assert built.keys() == web.titles.keys() - web.rejected and len(web.asked) < len(web.titles)


@pytest.mark.parametrize(
    ("answers", "cause", "is_asked_again"),
    [
        ([(404, {}, b"")], "status 404", False),
        ([(200, {}, b"<html>This paper has been withdrawn</html>")], "withdrawn", False),
        ([(200, {"Content-Type": "application/pdf"}, b"<html>Are you a robot?</html>")], "a web page", True),
        ([(200, {}, b"%PDF-1.4 and no end")], "cut short", True),
        ([(200, {"Content-Length": 999}, b"%PDF-1.4")] * 3, "broke off", True),
        ([(None, {}, b"")] * 3, "silent", True),
        ([(503, {}, b"")] * 3, "busy", True),
        ([(200, {"Content-Length": 10**9}, b"")], "larger than", False),
        ([(200, {"Content-Length": "", "Connection": "close"}, b"x" * 20_000)], "larger than", False),
        ([(301, {"Location": f"/pdf/{ONE}v1"}, b"")] * 6, "in a circle", False),
        ([(200, {}, b"%PDF-1.4 nonsense %%EOF")], "corrupt", False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_costs_only_that_papers_pdf(chunks, web, monkeypatch, answers, cause, is_asked_again):
    monkeypatch.setattr(service, "SILENCE", 0.5 if cause == "silent" else 30)
    monkeypatch.setattr(arxiv, "LARGEST_DOWNLOAD", 10_000)
    web.faults[f"/pdf/{ONE}v1"] = list(answers)
    assert len(chunks.build(fetch=True)) == 2
    assert (with_pdfs(chunks), chunks.refusals) == ([TWO], []) and ONE in chunks.messages and cause in chunks.messages
    chunks.build(fetch=True)
    assert (ONE in with_pdfs(chunks), cause in chunks.messages) == (is_asked_again, not is_asked_again)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(chunks, web, clock, as_date):
    web.faults["/api/query"] = [(429, {"Retry-After": formatdate(clock.now + 90, usegmt=True) if as_date else 90}, b"")]
    chunks.build(fetch=True)
    assert web.times[1] - web.times[0] >= 90 and with_pdfs(chunks) == [ONE, TWO]


@pytest.mark.parametrize(("answer", "asked"), [((429, {"Retry-After": 7200}, b""), 1), ((403, {}, b""), 4)])
def test_a_service_that_says_no_is_left_alone(chunks, web, answer, asked):
    web.faults["/api/query"] = [answer]
    assert len(chunks.build(fetch=True)) == 2 and len(web.asked) == 1
    chunks.build(fetch=True)
    assert len(web.asked) == asked


def test_a_redirect_to_another_port_is_not_followed(chunks, web, clock):
    elsewhere = StandIn(clock.time)
    for path in (f"/pdf/{ONE}v1", "/10.1000/moss"):
        web.faults[path] = [(302, {"Location": elsewhere.address + path}, b"")]
    chunks.build(sources=["papers", "doi:10.1000/moss"], fetch=True)
    elsewhere.close()
    assert elsewhere.asked == [] and chunks.messages.count("is not followed") == 2


def test_an_interrupted_build_goes_on_where_it_stopped(chunks, web, clock):
    def interrupt(seconds):
        if len(web.asked) == 2:
            raise KeyboardInterrupt
        sleep(seconds)

    sleep, clock.sleep = clock.sleep, interrupt
    with pytest.raises(KeyboardInterrupt):
        chunks.build(fetch=True)
    clock.sleep = sleep
    chunks.build(fetch=True)
    assert len(web.asked) == 3 and web.times[2] - web.times[1] >= 3 and with_pdfs(chunks) == [ONE, TWO]


def test_offline_a_library_builds_from_what_it_has(chunks, web):
    chunks.build(fetch=True, ids=[TWO])
    web.close()
    assert len(chunks.build(fetch=True)) == 2 and with_pdfs(chunks) == [TWO]
    assert f"{ONE}: not fetched: 127.0.0.1 cannot be reached" in chunks.messages
    with pytest.raises(PapershelfError, match="nothing could be fetched"):
        chunks.build(sources=[f"arxiv:{ONE}"])


def test_a_service_that_keeps_failing_is_given_up(library, web):
    dois = [f"10.1000/{n}" for n in range(5)]
    web.faults = {f"/{doi}": [(500, {}, b"")] * 3 for doi in dois}
    library.add({"a.md": paper("Late Moss")}).build(sources=["papers", *(f"doi:{doi}" for doi in dois)])
    assert len(web.asked) == 9 and "10.1000/2, 10.1000/3, 10.1000/4: not fetched" in library.messages


def test_a_proxy_is_used(library, web, clock, monkeypatch):
    proxy = StandIn(clock.time)
    proxy.works = web.works
    for name, value in {"http_proxy": proxy.address, "no_proxy": "", "NO_PROXY": ""}.items():
        monkeypatch.setenv(name, value)
    assert list(library.build(sources=["doi:10.1000/moss"]).values()) == [WORK["title"]]
    proxy.close()
    assert web.asked == []


def test_an_answer_that_is_too_large_is_not_taken_for_a_missing_paper(library, web, monkeypatch):
    monkeypatch.setattr(arxiv, "LARGEST_ANSWER", 10)
    library.add({f"{ONE}.md": paper(TITLES[ONE])}).build(fetch=True)
    assert "larger than" in library.messages and "no such paper" not in library.messages
