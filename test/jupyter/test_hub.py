"""Two learners run a lesson under a real JupyterHub, configured as the docs say."""

import contextlib
import os
import pathlib
import unittest

from server import RemoteKernel, free_port, http, serving, wait_for

TOKEN = "only-for-this-test"

# The learners have no accounts here, so each gets a home directory of their own instead.
CONFIG = """
load_subconfig({documented!r})
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.args += ["--allow-root"]
c.Spawner.env_keep = ["PATH", "JUPYTER_PATH"]
c.Spawner.http_timeout = 120
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.services = [{{"name": "test", "api_token": {token!r}, "admin": True}}]
"""


class Hub(unittest.TestCase):
    def test_two_learners(self):
        ports = [free_port() for _ in range(3)]
        homes = os.path.abspath("homes/{username}")
        config = CONFIG.format(
            documented=os.environ["HUB_CONFIG"], homes=homes, ports=ports, token=TOKEN
        )
        pathlib.Path("hub.py").write_text(config)
        self.url = f"http://127.0.0.1:{ports[0]}"
        with serving("jupyterhub", "-f", "hub.py"), contextlib.ExitStack() as stack:
            wait_for(lambda: self.api("GET", "hub/api/users").ok)
            kernels = {
                name: stack.enter_context(contextlib.closing(self.log_in(name)))
                for name in ("ada", "li")
            }
            for name, kernel in kernels.items():
                kernel.run(f"learner = {name!r}")
                self.run_the_tour(name, kernel)
            for name, kernel in kernels.items():
                self.assertEqual(kernel.printed("import enum; print(learner)"), f"{name}\n")

    def api(self, method, path):
        return http.request(
            method, f"{self.url}/{path}", headers={"Authorization": f"token {TOKEN}"}
        )

    def log_in(self, name):
        self.api("POST", f"hub/api/users/{name}").raise_for_status()
        self.api("POST", f"hub/api/users/{name}/server").raise_for_status()
        wait_for(lambda: self.api("GET", f"hub/api/users/{name}").json()["server"])
        return RemoteKernel(f"{self.url}/user/{name}", TOKEN)

    def run_the_tour(self, name, kernel):
        tour = self.api("GET", f"user/{name}/api/contents/obtype-notebooks/01-tour.ipynb").json()
        diagrams = 0
        for cell in tour["content"]["cells"]:
            if cell["cell_type"] == "code":
                messages = kernel.run(cell["source"])
                failed = any(kind == "error" for kind, _ in messages)
                self.assertEqual(failed, "raises-exception" in cell["metadata"].get("tags", []))
                diagrams += sum(
                    "image/svg+xml" in content.get("data", {}) for _, content in messages
                )
        self.assertGreaterEqual(diagrams, 2)
