"""Starts Jupyter's servers on loopback, and runs cells through them as a browser would."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import uuid

import requests
import websocket

PATIENCE = 120
BIN = os.path.dirname(sys.executable)

http = requests.Session()
http.trust_env = False  # no proxy stands between us and loopback


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(requests.ConnectionError):
            if condition():
                return
        time.sleep(0.1)
    raise TimeoutError


@contextlib.contextmanager
def serving(program, *args):
    path = os.pathsep.join([BIN, os.path.dirname(os.environ["OBTYPE"]), os.environ["PATH"]])
    process = subprocess.Popen([os.path.join(BIN, program), *args], env=os.environ | {"PATH": path})
    try:
        yield
    finally:
        process.terminate()
        process.wait()


class RemoteKernel:
    def __init__(self, url, token):
        headers = {"Authorization": f"token {token}"}
        started = http.post(f"{url}/api/kernels", json={"name": "obtype"}, headers=headers)
        started.raise_for_status()
        address = f"ws{url.removeprefix('http')}/api/kernels/{started.json()['id']}/channels"
        self.socket = websocket.create_connection(
            address, header=headers, timeout=PATIENCE, http_no_proxy=["*"]
        )

    def close(self):
        self.socket.close()

    def run(self, code):
        """Return (type, content) for each message that the cell publishes."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.4"}
        request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        self.socket.send(json.dumps(request | {"content": {"code": code}}))
        messages = []
        while True:
            message = json.loads(self.socket.recv())
            if message["parent_header"].get("msg_id") != header["msg_id"]:
                continue
            if message["content"].get("execution_state") == "idle":
                return messages
            messages.append((message["msg_type"], message["content"]))

    def printed(self, code):
        return "".join(content["text"] for kind, content in self.run(code) if kind == "stream")
