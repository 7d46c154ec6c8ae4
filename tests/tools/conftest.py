import threading
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest


@dataclass(frozen=True)
class ExportedSites:
    """`directory` holds the sites `course` and `worksheets`. A local server offers it at `http_url`."""

    directory: Path
    http_url: str

    @property
    def file_url(self):
        return self.directory.as_uri()


class SilentRequestHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def exported_sites(tmp_path_factory):
    """Both sites, exported with `preview=True`. Only `worksheets` is given its URL."""
    export = pytest.importorskip("tools.export", reason="needs the extra `site`")
    root = tmp_path_factory.mktemp("sites")
    directory = root / "my class"
    (directory / "worksheets").mkdir(parents=True)
    (directory / "worksheets" / "stale page.html").touch()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SilentRequestHandler, directory=root)) as server:
        origin = f"http://127.0.0.1:{server.server_port}"
        export.export_site(directory / "course", preview=True)
        export.export_site(directory / "worksheets", True, f"{origin}/my class/worksheets", preview=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield ExportedSites(directory, f"{origin}/{quote(directory.name)}")
        server.shutdown()
