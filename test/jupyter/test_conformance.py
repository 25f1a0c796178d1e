"""Jupyter's own conformance suite, with every sample that applies."""

import jupyter_kernel_test


class Samples:
    language_name = "python"
    file_extension = ".py"
    code_hello_world = "print('hello, world')"
    code_stderr = "import sys; sys.stderr.write('oh\\n')"
    completion_samples = [{"text": "zi", "matches": {"zip"}}, {"text": "%mr", "matches": {"%mro"}}]
    complete_code_samples = ["1", "print('hello')", "def f(x):\n  return x\n\n", "%mro int", "a?"]
    incomplete_code_samples = ["print('''hello", "def f(x):\n  x * 2", "[1,", "%%time\nx = 1"]
    invalid_code_samples = ["import = 7q"]
    code_generate_error = "raise ValueError('oh')"
    code_execute_result = [
        {"code": "1+2+3", "result": "6"},
        {"code": "[n for n in (1, 2)]", "result": "[1, 2]"},
    ]
    code_display_data = [
        {"code": "%mro bool", "mime": "image/svg+xml"},
        {
            "code": "from IPython.display import HTML; display(HTML('<b>a</b>'))",
            "mime": "text/html",
        },
    ]
    code_history_pattern = "1?2*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "zip"
    code_clear_output = "from IPython.display import clear_output; clear_output()"
    # code_page_something does not apply: help is an output, which every client keeps and shows.


class Python3(Samples, jupyter_kernel_test.KernelTests):
    kernel_name = "obtype"


class Python2(Samples, jupyter_kernel_test.KernelTests):
    kernel_name = "obtype-py2"


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "obtype"
    support_iopub_welcome = True
