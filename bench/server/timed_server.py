"""An MCP server on stdio, timed from the request's first byte to the reply's last."""

from __future__ import annotations

import argparse
import json
import os
import select
import subprocess
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def made_folder(name: str) -> Path:
    Path(name).mkdir(parents=True, exist_ok=True)
    return Path(name).resolve()


def command_line(description: str | None) -> argparse.ArgumentParser:
    """Takes what every benchmark does: the program, and a folder. Both come out absolute."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("binary", type=lambda name: Path(name).resolve())
    parser.add_argument("--dir", type=made_folder, required=True, help="keeps the generated vaults")
    return parser


class ServerFailed(Exception):
    """It stopped, refused the call or took too long."""


class TimedServer:
    """Starts the server and shakes hands. Has no thread, so that it adds no delay of its own."""

    def __init__(self, command: list[str], home: Path, patience: float) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self._patience = patience
        self._unread = b""
        self._last_id = 0
        self._started = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self.replied_at = 0.0  # seconds from the start to the latest reply
        self.reply = b""  # the latest
        hello = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "bench", "version": "1"},
        }
        try:
            self._request("initialize", hello)
        except ServerFailed:
            self.stop()
            raise
        self.handshake = self.replied_at
        self._send({"method": "notifications/initialized"})

    def __enter__(self) -> TimedServer:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def call(self, tool: str, arguments: Json) -> tuple[float, Json]:
        """The seconds it took, and its structured content if it has any."""
        began = time.perf_counter() - self._started
        result = self._request("tools/call", {"name": tool, "arguments": arguments})
        if result.get("isError"):
            raise ServerFailed(f"{tool} failed: {result['content'][0]['text'][:200]}")
        return self.replied_at - began, result.get("structuredContent", {})

    def megabytes(self, field: str) -> float:
        """VmHWM is the most that was ever resident, VmRSS what is now, RssAnon what no file backs."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """Of the threads that are alive."""
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def _send(self, message: Json) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        except BrokenPipeError:
            raise ServerFailed("stopped") from None

    def _read_line(self) -> bytes:
        assert self._process.stdout
        chunks = [self._unread]
        while b"\n" not in chunks[-1]:
            if not select.select([self._process.stdout], [], [], self._patience)[0]:
                raise ServerFailed(f"no reply in {self._patience:.0f} s")
            chunks.append(os.read(self._process.stdout.fileno(), 1 << 16))
            if not chunks[-1]:
                raise ServerFailed("stopped")
        line, self._unread = b"".join(chunks).split(b"\n", 1)
        return line

    def _request(self, method: str, params: Json) -> Json:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        while True:
            line = self._read_line()
            self.replied_at = time.perf_counter() - self._started
            self.reply = line
            reply = json.loads(line)
            if reply.get("id") != self._last_id:
                continue
            if "error" in reply:
                raise ServerFailed(reply["error"]["message"][:200])
            return dict(reply["result"])


def wait_for_meaning(server: TimedServer) -> None:
    """A server loads its model in the background, and ranks by words until then."""
    while True:
        reply = server.call("obsidian_search_notes", {"query": "note", "limit": 1})[1]
        if reply["result"]["ranking"] == "words+meaning":
            return
        if "still" not in reply.get("notice", ""):
            raise ServerFailed(reply.get("notice", "no meaning"))
        time.sleep(0.2)
