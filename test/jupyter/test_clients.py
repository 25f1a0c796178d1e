"""The kernel under jupyter_client, nbclient, nbconvert and a Jupyter server."""

import contextlib
import os
import unittest

import nbformat
from jupyter_client import KernelManager
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from server import PATIENCE, RemoteKernel, free_port, http, serving, wait_for


def run(client, code, **options):
    printed = []
    reply = client.execute_interactive(
        code,
        output_hook=lambda message: printed.append(message["content"].get("text", "")),
        timeout=PATIENCE,
        **options,
    )
    return reply["content"].get("ename") or "".join(printed)


class Clients(unittest.TestCase):
    def test_input_interrupt_restart_and_shutdown(self):
        manager, client = start_new_kernel(kernel_name="obtype")
        self.addCleanup(client.stop_channels)
        greeting = run(client, "x = input(); print(x)", stdin_hook=lambda _: client.input("李"))
        self.assertEqual(greeting, "李\n")
        stopped = run(client, "input()", stdin_hook=lambda _: manager.interrupt_kernel())
        self.assertEqual(stopped, "KeyboardInterrupt")
        self.assertTrue(client.hb_channel.is_beating())
        manager.restart_kernel()
        client.wait_for_ready(PATIENCE)
        self.assertEqual(run(client, "x"), "NameError")
        process = manager.provisioner.process
        manager.shutdown_kernel()
        self.assertEqual(process.returncode, 0)

    @unittest.skipIf(os.name == "nt", "Windows has no ipc")
    def test_ipc_after_a_kill(self):
        manager = KernelManager(kernel_name="obtype", transport="ipc")
        manager.start_kernel()
        self.addCleanup(manager.shutdown_kernel)
        client = manager.client()
        client.start_channels()
        self.addCleanup(client.stop_channels)
        client.wait_for_ready(PATIENCE)
        manager.restart_kernel(now=True)
        client.wait_for_ready(PATIENCE)
        self.assertEqual(run(client, "print(6 * 7)"), "42\n")

    def test_nbclient_and_nbconvert(self):
        sources = ["import enum\nclass A(enum.Enum): X = 1", "%mro A", "A.X"]
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        NotebookClient(notebook, kernel_name="obtype", timeout=PATIENCE).execute()
        nbformat.validate(notebook)
        html, _ = HTMLExporter().from_notebook_node(notebook)
        self.assertIn("data:image/svg+xml;base64,", html)
        self.assertIn("&lt;A.X: 1&gt;", html)

    def test_a_server_passes_on_every_line(self):
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        options = ["--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=secret"]
        with serving("jupyter-server", f"--port={port}", *options):
            wait_for(lambda: http.get(f"{url}/api").ok)
            with contextlib.closing(RemoteKernel(url, "secret")) as kernel:
                kernel.run("import sys; streams = [sys.stdout, sys.stderr]")
                # The second is past the server's limit on bytes, the third on messages.
                for code, want in {
                    "for i in range(100_000): print(i)": range(100_000),
                    "print('x' * 3_500_000)": ["x" * 3_500_000],
                    "for i in range(3500): print(i, file=streams[i % 2])": range(3500),
                }.items():
                    self.assertTrue(kernel.printed(code) == "".join(f"{x}\n" for x in want), code)
