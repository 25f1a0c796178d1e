"""Starting programs, talking to them over pipes and sockets, and ending them."""
# Script only: a cell in a test has no executable to start.
import os
import socket
import subprocess
import sys

ECHO = "import os, sys; print(input().upper(), os.environ['GREETING']); sys.exit(3)"
done = subprocess.run([sys.executable, "-c", ECHO], input="hello\n", capture_output=True, text=True,
                      env={**os.environ, "GREETING": "there"})
print(done.returncode, repr(done.stdout), repr(done.stderr))
try:
    subprocess.run([sys.executable, "-c", "while True: pass"], timeout=0.05)
except subprocess.TimeoutExpired as e:
    print(type(e).__name__)
try:
    subprocess.run(["no-such-program"])
except FileNotFoundError as e:
    print(e.errno)

with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
    with server.accept()[0] as peer:
        client.sendall(b"ping\n")
        print(peer.makefile().readline().strip(), peer.family.name)
        peer.settimeout(0.01)
        try:
            peer.recv(1)
        except TimeoutError as e:
            print(e)
    print(client.recv(1))
