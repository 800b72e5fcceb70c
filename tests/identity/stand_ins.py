"""arXiv and the DOI system as their manuals describe them, on a port of this machine."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

FEED = '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">{}</feed>'
ENTRY = """<entry><id>http://arxiv.org/abs/{id}v2</id><title>{title}</title><summary>As
  arXiv has it.</summary><published>2021-01-04T10:00:00Z</published><author><name>Ann B. Lee</name></author>
<category term="cs.LG"/><category term="I.2.6"/></entry>"""
ERROR = "<entry><id>http://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title></entry>"
DEFAULT_PAGE_SIZE = 10


class StandIn:
    def __init__(self, clock, tls=None):
        self.titles, self.pdfs, self.works, self.rejected = {}, {}, {}, set()
        self.faults = {}  # by path: the answers to give first, each a status, headers and body
        self.asked, self.times = [], []
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                stand_in.asked.append(unquote(self.path))
                stand_in.times.append(clock())
                status, headers, body = stand_in.answer(urlsplit(self.path), self.headers)
                if status is None:
                    stand_in.closed.wait()
                    return
                self.send_response(status)
                for name, value in ({"Content-Length": len(body)} | headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

            def do_CONNECT(self):
                stand_in.asked.append(f"CONNECT {self.path}")
                self.send_error(502)

            def log_message(self, *_):
                pass

        self.closed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, url, headers):
        path = unquote(url.path)
        if self.faults.get(path):
            return self.faults[path].pop(0)
        if path == "/api/query":
            query = parse_qs(url.query)
            ids = [name.partition("v")[0] for name in query["id_list"][0].split(",")]
            entries = [ENTRY.format(id=name, title=self.titles[name]) for name in ids if name in self.titles]
            entries = entries[: int(query.get("max_results", [DEFAULT_PAGE_SIZE])[0])]
            return 200, {}, FEED.format(ERROR if self.rejected & set(ids) else "".join(entries)).encode()
        if (content := self.pdfs.get(path.removeprefix("/pdf/"))) is not None:
            return 200, {}, content
        if path[1:] in self.works:
            return 302, {"Location": f"/agency{url.path}"}, b""
        if (work := self.works.get(path.removeprefix("/agency/"))) and "citationstyles" in headers["Accept"]:
            return 200, {}, json.dumps(work).encode()
        return 404, {}, b"<html>Not found</html>"

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()
