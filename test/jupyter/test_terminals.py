"""The prompt and jupyter console, each in a real terminal."""

import os
import unittest

import pexpect
from server import BIN, PATIENCE


@unittest.skipIf(os.name == "nt", "pexpect needs a pseudo-terminal")
class Terminals(unittest.TestCase):
    def spawn(self, *argv):
        env = os.environ | {"TERM": "xterm"}
        self.child = pexpect.spawn(
            argv[0], list(argv[1:]), timeout=PATIENCE, encoding="utf-8", env=env
        )
        self.addCleanup(self.child.close, force=True)

    def type(self, keys, *answers):
        self.child.send(keys)
        for answer in answers:
            self.child.expect_exact(answer)

    def test_the_prompt(self):
        self.spawn(os.environ["OBTYPE"])
        self.type("", "In [1]: ")
        self.type("class 鸭子:\r", "...: ")
        self.type("\tquack = 6 * 7\r\r", "In [2]: ")
        self.type("鸭子.qu\t\r", "Out[2]: 42", "In [3]: ")
        self.type("%mro 鸭子\r", "object", "In [4]: ")
        self.type("input('name' + '? ').upper()\r", "name? ")
        self.type("li\r", "'LI'", "In [5]: ")
        self.type("while print('go' * 2) or all(iter(lambda: 1, 0)): pass\r\r", "gogo")
        self.type("\x03", "KeyboardInterrupt", "In [6]: ")
        self.type("111 + 222\r", "333", "In [7]: ")
        self.type("\x04", pexpect.EOF)
        self.spawn(os.environ["OBTYPE"])
        self.type("", "In [1]: ")
        self.type("\x1b[A\r", "333", "In [2]: ")
        self.type("exit\r", pexpect.EOF)

    def test_jupyter_console(self):
        self.spawn(os.path.join(BIN, "jupyter-console"), "--kernel=obtype", "--simple-prompt")
        self.type("", "In [1]: ")
        self.type("111 + 222\r", "333", "In [2]: ")
        self.type("%mro bool\r", "object", "In [3]: ")
        self.type("exit\r", pexpect.EOF)
