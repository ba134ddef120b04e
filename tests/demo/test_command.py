"""`woundkeeper demo`, as a process."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.demo.browser import PHONE, Tab


@contextmanager
def demo(folder, *options, **environment):
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "demo", "--no-browser", *options],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_visitor_drops_a_goblin_and_nothing_is_left_behind(browser, tmp_path):
    (tmp_path / ".env").write_text("WOUNDKEEPER_DATABASE=real.db\nWOUNDKEEPER_KEEP_DAYS=never\n")
    with demo(tmp_path, WOUNDKEEPER_DATABASE="real.db", TMPDIR=str(tmp_path)) as process:
        address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())
        assert address, process.stderr.read()
        with Tab(browser, address[0], PHONE) as tab:
            assert tab.in_view(tab.message("the real bot"))
            assert tab.in_view(tab.message("Dov drowns in"))

            tab.view_as("Aria's player")
            news = tab.run('/damage target="goblin 1" amount="20 fire"')
            assert re.search("Goblin 1.*incapacitated", str(news))

            # By the keyboard alone: one Enter picks a command, and the next sends it.
            tab.page.keyboard.type("/status")
            tab.page.keyboard.press("Enter")
            assert "Goblin 2" in tab.press("Enter")

        if os.name == "posix":  # Windows cannot send Ctrl+C to just one process.
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30)[1] == ""
            assert process.returncode == 0
            assert [path.name for path in tmp_path.iterdir()] == [".env"]
    assert not (tmp_path / "real.db").exists()


def test_a_taken_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with demo(tmp_path, "--port", port) as process:
            [complaint] = process.communicate(timeout=60)[1].splitlines()
    assert process.returncode == 1
    assert port in complaint
