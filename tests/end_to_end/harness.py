"""Drives a real Claude Code client against a scripted Messages API on loopback.

The client gets an empty environment, a throwaway HOME and a dummy key, so no account is needed.
"""

from __future__ import annotations

import json
import os
import pwd
import signal
import subprocess
import tempfile
import threading
import time
import uuid
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Union

Json = dict[str, Any]
Content = Union[str, list[Json]]  # plain text, or Messages API content blocks

DUMMY_KEY = "dummy-key-for-the-local-mock"


def text(value: str) -> Json:
    """An assistant text block."""
    return {"type": "text", "text": value}


def tool_use(name: str, **arguments: Any) -> Json:
    """A tool call. The client really runs it, then asks for one more reply."""
    return {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex[:24]}", "name": name, "input": arguments}


def pause(seconds: float) -> Json:
    """Not a block: stalls the stream, as a real model takes a moment."""
    return {"type": "pause", "seconds": seconds}


def _blocks(content: Content) -> list[Json]:
    return [text(content)] if isinstance(content, str) else content


def new_text(request: Json) -> str:
    """All text and tool results that follow the last assistant message of a request."""
    messages = request["messages"]
    start = max((i + 1 for i, m in enumerate(messages) if m["role"] == "assistant"), default=0)
    parts = []
    for message in messages[start:]:
        for block in _blocks(message["content"]):
            inner = _blocks(block.get("content", [])) if block["type"] == "tool_result" else [block]
            parts += [b["text"] for b in inner if b["type"] == "text"]
    return "\n".join(parts)


def _events(reply: Content, model: str) -> Iterator[Json]:
    usage = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": f"msg_{uuid.uuid4().hex[:24]}", "type": "message", "role": "assistant", "model": model}
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None, "usage": usage}}
    stop_reason = "end_turn"
    for index, block in enumerate(_blocks(reply)):
        kind = block["type"]
        if kind == "pause":
            time.sleep(block["seconds"])
            continue
        if kind == "tool_use":
            stop_reason = "tool_use"
            empty = {**block, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": json.dumps(block["input"])}]
        else:
            empty = {"type": kind, kind: ""}
            deltas = [{"type": f"{kind}_delta", kind: block[kind]}]
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}
    yield {"type": "message_stop"}


class MockAPI:
    """A Messages API on a free loopback port; use it as a context manager.

    Requests that offer tools are conversation turns: each is kept in `requests`
    and takes the next of `replies` ("OK" once they run out). Others (titles,
    classifiers) always get "OK".
    """

    def __init__(self, replies: Sequence[Content] = ()) -> None:
        self.replies: deque[Content] = deque(replies)
        self.requests: list[Json] = []
        api = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
                if self.path.partition("?")[0] != "/v1/messages" or not body.get("stream"):
                    self.send_error(404)
                    return
                reply = api._record(body)
                with suppress(ConnectionError):  # the client hangs up on an interrupt
                    self.send_response(200)
                    self.send_header("Content-Type", "text/event-stream")
                    self.end_headers()
                    for event in _events(reply, body["model"]):
                        self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

            def log_message(self, *_: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def _record(self, body: Json) -> Content:
        if not body.get("tools"):
            return "OK"
        self.requests.append(body)
        return self.replies.popleft() if self.replies else "OK"

    def __enter__(self) -> MockAPI:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self._server.shutdown()
        self._server.server_close()


def client_env(home: Path, base_url: str) -> dict[str, str]:
    """The client's whole environment: nothing is inherited from the caller."""
    if home.resolve() == Path(pwd.getpwuid(os.getuid()).pw_dir).resolve():
        raise ValueError("home must be a throwaway directory, not your real HOME")
    tmp = home / "tmp"
    tmp.mkdir(parents=True, exist_ok=True)
    return {
        "HOME": str(home),
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "TMPDIR": str(tmp),
        "CLAUDE_CODE_TMPDIR": str(tmp),
        "ANTHROPIC_API_KEY": DUMMY_KEY,
        "ANTHROPIC_BASE_URL": base_url,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
    }


@dataclass(frozen=True)
class Session:
    """What one run of the client did."""

    requests: list[Json]  # bodies of the conversation requests, in order
    events: list[Json]  # the client's stream-json output
    session_id: str  # pass args=["--resume", session_id] to continue
    transcript: Path | None
    returncode: int
    stderr: str


def run_session(
    client: Path | str,
    home: Path,
    project: Path,
    turns: Sequence[Content],
    replies: Sequence[Content] = (),
    *,
    args: Sequence[str] = (),
    env: Mapping[str, str] | None = None,
    timeout: float = 60,
) -> Session:
    """Send `turns` to one headless client, each after the previous one has finished.

    Raises RuntimeError if the client exits early or outlives `timeout` seconds.
    """
    home = home.resolve()
    command = [str(Path(client).resolve()), "-p", "--verbose"]
    command += ["--input-format", "stream-json", "--output-format", "stream-json", *args]
    events: list[Json] = []
    with MockAPI(replies) as api:
        environment = {**client_env(home, api.url), **(env or {})}
        with tempfile.TemporaryFile("w+", encoding="utf-8", dir=home) as errors:
            process = subprocess.Popen(
                command, cwd=project, env=environment, encoding="utf-8", start_new_session=True,
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors,
            )  # fmt: skip
            finished = _converse(process, turns, events, timeout)
            errors.seek(0)
            stderr = errors.read()
    if finished < len(turns) or process.returncode < 0:
        raise RuntimeError(f"client finished {finished}/{len(turns)} turns, exit {process.returncode}: {stderr}")
    session_id = next((e["session_id"] for e in reversed(events) if e.get("session_id")), "")
    config = Path(environment.get("CLAUDE_CONFIG_DIR", home / ".claude"))
    transcript = next(config.glob(f"projects/*/{session_id}.jsonl"), None)
    return Session(api.requests, events, session_id, transcript, process.returncode, stderr)


def _converse(process: subprocess.Popen[str], turns: Sequence[Content], events: list[Json], timeout: float) -> int:
    """Feed the turns, append the output to `events`, and count the turns that finished."""
    assert process.stdin
    assert process.stdout

    def kill() -> None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    watchdog = threading.Timer(timeout, kill)
    watchdog.start()
    finished = 0
    try:
        with suppress(BrokenPipeError), process:
            for turn in turns:
                message = {"type": "user", "message": {"role": "user", "content": turn}}
                print(json.dumps(message), file=process.stdin, flush=True)
                for line in process.stdout:
                    events.append(json.loads(line))
                    if events[-1]["type"] == "result":
                        finished += 1
                        break
            process.stdin.close()
            events.extend(json.loads(line) for line in process.stdout)
    finally:
        watchdog.cancel()
    return finished
