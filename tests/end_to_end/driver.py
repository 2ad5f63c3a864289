"""Runs one job with the client, as JSON in and out, so that it and its API can share a network namespace."""

import fcntl
import json
import socket
import struct
import subprocess
import sys
from pathlib import Path

from harness import MockAPI, client_env, new_text, run_session

SIOCSIFFLAGS = 0x8914
UP_AND_RUNNING = 0x41


def bring_loopback_up():
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", UP_AND_RUNNING))


def main():
    job = json.load(sys.stdin)
    if job["is_isolated"]:
        bring_loopback_up()
    home, project = Path(job["home"]), Path(job["project"])
    if "turns" in job:
        session = run_session(
            job["client"],
            home,
            project,
            job["turns"],
            job["replies"],
            args=job["args"],
            env={"PATH": job["path"], **job.get("env", {})},
        )
        result = {"seen": [new_text(request) for request in session.requests], "events": session.events}
    else:
        with MockAPI(job["replies"]) as api:
            environment = {**client_env(home, api.url), "PATH": job["path"]}
            done = subprocess.run(
                [job["client"], *job["args"]], env=environment, cwd=project, capture_output=True, text=True
            )
        seen = [new_text(request) for request in api.requests]
        result = {"status": done.returncode, "output": done.stdout + done.stderr, "seen": seen}
    json.dump(result, sys.stdout)


if __name__ == "__main__":
    main()
