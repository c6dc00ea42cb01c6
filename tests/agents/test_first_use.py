"""What libraries do on first use is done once for later copies, wherever no trial could tell."""

import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from tests.support.refund import REFUND

TRIALS = 3
AGENT = """
import json, os, sys
import library
{top}
def answer(message, trial):
    if not trial.history:
        inherited = "library.late" in sys.modules
        {work}
        print(json.dumps([trial.id, inherited, seen]), file=open("seen", "a"), flush=True)
        trial.call("get_order", order="A-17")
        return "Shall I refund $42.50?"
    trial.call("refund", order="A-17", amount=42.5)
    return "Refunded."
"""
LIBRARY = """
setting = "unset"
def use():
    from library import late
    return late
"""


def run(trials, work, late="", top="", library=LIBRARY, own="mine.py"):
    """For each trial in turn: its id, whether it began with the library's late module, and what it saw."""
    trials.write("site-packages/library/__init__.py", library)
    trials.write("site-packages/library/late.py", late)
    trials.write(own, AGENT.format(top=top, work=work))
    env = {"PYTHONPATH": str(trials.folder / "site-packages")}
    ran = trials(REFUND, "python:mine:answer", k=TRIALS, concurrency=1, env=env)
    assert [verdict.passed for verdict in ran.verdicts] == [True] * TRIALS
    return zip(*map(json.loads, (trials.folder / "seen").read_text().splitlines()), strict=True)


def test_a_module_that_a_library_imports_late_comes_imported_and_unused_to_later_trials(trials):
    ids, inherited, seen = run(trials, "seen = library.use().notes; seen.append(trial.id)", "notes = []")
    assert inherited == (False, True, True)
    assert seen == tuple([own] for own in ids)


def test_a_model_that_a_library_builds_late_comes_built_and_still_validates(trials):
    library = "import pydantic\nclass Order(pydantic.BaseModel, defer_build=True):\n    total: int"
    work = "seen = [library.Order.__pydantic_complete__, library.Order(total='42').total]"
    _, _, seen = run(trials, work, library=library)
    assert seen == ([False, 42], [True, 42], [True, 42])


@pytest.mark.parametrize(
    ("preparation", "late"),
    [
        ("os.environ['WHO'] = trial.id", "import os; who = [os.environ.get('WHO')]"),
        ("library.setting = trial.id", "from library import setting; who = [setting]"),
        ("open('who', 'w').write(trial.id)", "who = [open('who').read()]"),
        ("os.environ['WHO'] = trial.id", "import subprocess; who = [subprocess.getoutput('echo $WHO')]"),
    ],
)
def test_a_late_import_that_depends_on_its_trial_is_left_to_each(trials, preparation, late):
    ids, _, seen = run(trials, f"{preparation}; (seen,) = library.use().who", late)
    assert seen == ids


def test_an_import_that_the_function_makes_itself_is_left_to_each_trial(trials):
    work = "library.setting = [trial.id]; from library.late import setting as seen"
    ids, _, seen = run(trials, work, "from library import setting")
    assert seen == tuple([own] for own in ids)


def test_a_value_that_a_late_import_draws_differs_from_trial_to_trial(trials):
    _, _, seen = run(trials, "seen = library.use().drawn", "import os; drawn = os.urandom(16).hex()")
    assert len(set(seen)) == TRIALS


@pytest.mark.parametrize(
    "late",
    [
        "import contextlib\nwith contextlib.suppress(BaseException): open('acts', 'a').write('x')",
        "import os; os.system('printf x >> acts')",
    ],
)
def test_a_late_import_that_acts_does_so_once_for_each_trial_and_no_more(trials, late):
    run(trials, "seen = bool(library.use())", late)
    assert (trials.folder / "acts").read_text() == "x" * TRIALS


@pytest.mark.parametrize(
    "late",
    [
        "import threading, time; threading.Thread(target=time.sleep, args=[9], daemon=True).start()",
        "import os; ends = list(os.pipe())",
        "import mmap; shared = mmap.mmap(-1, 8)",
        "import signal; signal.signal(signal.SIGUSR1, print)",
        "import plug_in",
        "import library; library.prepared",
        "import library, time\nwhile not hasattr(library, 'prepared'): time.sleep(0.01)",
    ],
)
def test_a_late_import_that_copies_cannot_share_costs_no_trial(trials, late):
    trials.write("plug_in.py", "")
    _, inherited, _ = run(trials, "library.prepared = True; seen = bool(library.use())", late)
    assert inherited == (False,) * TRIALS


def test_an_agent_that_is_installed_is_not_taken_for_a_library(trials):
    trials.write("site-packages/mine/part.py", "")
    work = "seen = 'mine.part' in sys.modules; library.use()"
    _, _, seen = run(trials, work, "import mine.part", own="site-packages/mine/__init__.py")
    assert seen == (False,) * TRIALS


class Greeter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(204)
        self.end_headers()


TLS_CLIENTS = """
import asyncio, http.client, ssl
def plain(context):
    connection = http.client.HTTPSConnection("127.0.0.1", {port}, context=context)
    connection.request("GET", "/")
    connection.getresponse()
def awaited(context):
    asyncio.run(asyncio.open_connection("127.0.0.1", {port}, ssl=context))
def trusts(connect, **roots):
    try:
        connect(ssl.create_default_context(**roots))
    except ssl.SSLCertVerificationError:
        return False
    return True
def outcomes():
    bundle = os.environ["SSL_CERT_FILE"]
    roots = ssl.create_default_context(cafile=bundle).cert_store_stats()["x509_ca"]
    return [roots, trusts(plain), trusts(awaited), trusts(plain, cafile=bundle), trusts(awaited, cafile=bundle)]
"""


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_copy_trusts_the_servers_that_its_root_certificates_vouch_for_and_no_others(trials, is_trusted):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(trials.folder / "roots.pem")
    trials.monkeypatch.setenv("SSL_CERT_FILE", str(trials.folder / "roots.pem"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Greeter) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            _, _, seen = run(trials, "seen = outcomes()", top=TLS_CLIENTS.format(port=server.server_port))
        finally:
            server.shutdown()
    assert seen == ([1, *[is_trusted] * 4],) * TRIALS
