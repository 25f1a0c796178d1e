"""Warnings, and the filters that decide which are shown."""
# _source_line is defined in Go.
import sys

__all__ = """warn warn_explicit showwarning formatwarning filterwarnings simplefilter
resetwarnings catch_warnings""".split()

filters, defaultaction, onceregistry = [], "default", {}


def formatwarning(message, category, filename, lineno, line=None):
    if line is None:
        line = _source_line(filename, lineno)
    heading = "%s:%s: %s: %s\n" % (filename, lineno, category.__name__, message)
    return heading + ("  %s\n" % line.strip() if line else "")


def showwarning(message, category, filename, lineno, file=None, line=None):
    text = formatwarning(message, category, filename, lineno, line)
    (sys.stderr if file is None else file).write(text)


def _add(entry, append):
    actions = "error ignore always default module once".split()
    assert entry[0] in actions, "invalid action: %r" % (entry[0],)
    filters.insert(len(filters) if append else 0, entry)


def filterwarnings(action, message="", category=Warning, module="", lineno=0, append=0):
    import re

    assert isinstance(message, basestring), "message must be a string"
    assert issubclass(category, Warning), "category must be a Warning subclass"
    _add((action, re.compile(message, re.I), category, re.compile(module), lineno), append)


def simplefilter(action, category=Warning, lineno=0, append=0):
    _add((action, None, category, None, lineno), append)


def resetwarnings():
    del filters[:]


def warn(message, category=None, stacklevel=1):
    """Warn of the line that is running, so many calls up."""
    category = type(message) if isinstance(message, Warning) else category or UserWarning
    if not issubclass(category, Warning):
        raise ValueError("category is not a subclass of Warning")
    try:
        frame = sys._getframe(max(stacklevel, 1))
    except ValueError:
        names, filename, line = vars(sys), "sys", 1
    else:
        names, filename, line = frame.f_globals, frame.f_code.co_filename, frame.f_lineno
    registry = names.setdefault("__warningregistry__", {})
    warn_explicit(message, category, filename, line, names.get("__name__", "<string>"), registry)


def _action_for(text, category, module, line):
    for action, texts, family, modules, only_line in filters:
        if issubclass(category, family) and only_line in (0, line):
            if all(p is None or p.match(s) for p, s in [(texts, text), (modules, module)]):
                return action
    return defaultaction


def warn_explicit(message, category, filename, lineno, module=None, registry=None):
    """Warn of a given line. The registry remembers what is not to be shown again."""
    registry = {} if registry is None else registry
    warning = message if isinstance(message, Warning) else category(message)
    text, category = str(message) if warning is message else message, type(warning)
    if registry.get((text, category, lineno)):
        return
    module = module or filename[: -3 if filename.endswith(".py") else None]
    action = _action_for(text, category, module, lineno)
    if action == "error":
        raise warning
    if action != "always":
        registry[text, category, lineno] = True
    if action in ("once", "module"):
        key = (text, category) + (0,) * (action == "module")
        if registry.get(key):
            return
        registry[key] = True
    if action != "ignore":
        showwarning(warning, category, filename, lineno)


class WarningMessage(object):
    """A warning that catch_warnings has recorded."""

    def __init__(self, message, category, filename, lineno, file=None, line=None):
        self.message, self.category, self.filename = message, category, filename
        self.lineno, self.file, self.line = lineno, file, line

    def __str__(self):
        details = self.message, self.category.__name__, self.filename, self.lineno, self.line
        return "{message : %r, category : %r, filename : %r, lineno : %s, line : %r}" % details


class catch_warnings(object):
    """A context manager that restores the filters, and can list warnings, not show them."""

    def __init__(self, record=False):
        self._record = record

    def __enter__(self):
        global filters, showwarning
        self._saved, filters = (filters, showwarning), filters[:]
        if self._record:
            log = []
            showwarning = lambda *args, **keywords: log.append(WarningMessage(*args, **keywords))
            return log

    def __exit__(self, *exc_info):
        global filters, showwarning
        filters, showwarning = self._saved


for _quiet in DeprecationWarning, PendingDeprecationWarning, ImportWarning, BytesWarning:
    simplefilter("ignore", _quiet, append=1)
