"""Loggers, with handlers that write to streams."""
import os
import sys
import threading
import time
import traceback
from _refusals import lacking as _lacking, refuse as _refuse

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"
raiseExceptions = 1

_levelNames, _loggers, _startTime, _lock = {}, {}, time.time(), threading.RLock()
_state = {"disabled": 0, "complained": False}


def addLevelName(level, levelName):
    _levelNames[level], _levelNames[levelName] = levelName, level


for _name in "NOTSET DEBUG INFO WARN WARNING ERROR CRITICAL".split():
    addLevelName(globals()[_name], _name)


def getLevelName(level):
    return _levelNames.get(level, "Level %s" % level)


def _checkLevel(level):
    if isinstance(level, (int, long)):
        return level
    if not isinstance(level, basestring):
        raise TypeError("Level not an integer or a valid string: %r" % level)
    if level not in _levelNames:
        raise ValueError("Unknown level: %r" % level)
    return _levelNames[level]


class LogRecord(object):
    """One message, with where and when it was logged."""

    def __init__(self, name, level, pathname, lineno, msg, args, exc_info, func=None):
        self.name, self.levelno, self.levelname = name, level, getLevelName(level)
        is_mapping = args and len(args) == 1 and isinstance(args[0], dict) and args[0]
        self.msg, self.args = msg, args[0] if is_mapping else args
        self.pathname, self.lineno, self.funcName = pathname, lineno, func
        self.filename = pathname.replace("\\", "/").rpartition("/")[2]
        self.module = self.filename.rsplit(".", 1)[0]
        self.exc_info, self.exc_text = exc_info, None
        self.created = time.time()
        self.msecs = self.created % 1 * 1000
        self.relativeCreated = (self.created - _startTime) * 1000
        self.thread, self.threadName = threading._get_ident(), threading.current_thread().name
        self.process, self.processName = os.getpid(), "MainProcess"

    def __str__(self):
        details = self.name, self.levelno, self.pathname, self.lineno, self.msg
        return '<LogRecord: %s, %s, %s, %s, "%s">' % details

    def getMessage(self):
        text = self.msg if isinstance(self.msg, basestring) else "%s" % (self.msg,)
        return text % self.args if self.args else text


class Formatter(object):
    """Turns a record into text."""

    converter = time.localtime

    def __init__(self, fmt=None, datefmt=None):
        self._fmt, self.datefmt = fmt or "%(message)s", datefmt

    def formatTime(self, record, datefmt=None):
        text = time.strftime(datefmt or "%Y-%m-%d %H:%M:%S", self.converter(record.created))
        return text if datefmt else "%s,%03d" % (text, record.msecs)

    def formatException(self, ei):
        return "".join(traceback.format_exception(*ei))[:-1]

    def usesTime(self):
        return "%(asctime)" in self._fmt

    def format(self, record):
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        text = self._fmt % vars(record)
        return text + "\n" * (text[-1:] != "\n") + record.exc_text if record.exc_text else text


class Filter(object):
    """Passes the records of one logger and those under it."""

    def __init__(self, name=""):
        self.name = name

    def filter(self, record):
        return int(not self.name or (record.name + ".").startswith(self.name + "."))


def _add(members, member):
    if member not in members:
        members.append(member)


def _remove(members, member):
    if member in members:
        members.remove(member)


class Filterer(object):
    def __init__(self):
        self.filters = []

    def addFilter(self, filter):
        _add(self.filters, filter)

    def removeFilter(self, filter):
        _remove(self.filters, filter)

    def filter(self, record):
        return int(all(f.filter(record) for f in self.filters))

    def setLevel(self, level):
        self.level = _checkLevel(level)


@_lacking("acquire release createLock get_name set_name")
class Handler(Filterer):
    """Sends records somewhere, through emit."""

    name = None

    def __init__(self, level=NOTSET):
        Filterer.__init__(self)
        self.level, self.formatter = _checkLevel(level), None

    def setFormatter(self, fmt):
        self.formatter = fmt

    def format(self, record):
        return (self.formatter or Formatter()).format(record)

    def emit(self, record):
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record):
        passes = self.filter(record)
        if passes:
            with _lock:
                self.emit(record)
        return passes

    def handleError(self, record):
        if raiseExceptions:
            traceback.print_exc()
            sys.stderr.write("Logged from file %s, line %s\n" % (record.filename, record.lineno))

    def flush(self):
        pass

    def close(self):
        pass


class NullHandler(Handler):
    def emit(self, record):
        pass


class StreamHandler(Handler):
    def __init__(self, stream=None):
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def flush(self):
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def emit(self, record):
        try:
            self.stream.write(self.format(record) + "\n")
            self.flush()
        except Exception:
            self.handleError(record)


def _at_level(level):
    return lambda self, msg, *args, **kwargs: self.log(level, msg, *args, **kwargs)


def _ancestors(logger):
    while logger:
        yield logger
        logger = logger.parent


@_lacking("findCaller makeRecord")
class Logger(Filterer):
    """A named source of records, which also go to the handlers of its ancestors."""

    def __init__(self, name, level=NOTSET):
        Filterer.__init__(self)
        self.name, self.level, self.parent = name, _checkLevel(level), None
        self.handlers, self.propagate, self.disabled = [], 1, 0

    manager = property(lambda self: _refuse("Logger.manager"))
    debug, info, warning, error, critical = map(_at_level, range(DEBUG, CRITICAL + 1, 10))
    warn, fatal = warning, critical

    def exception(self, msg, *args, **kwargs):
        self.error(msg, *args, **dict(kwargs, exc_info=1))

    def log(self, level, msg, *args, **kwargs):
        if not isinstance(level, (int, long)):
            raise TypeError("level must be an integer")
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(self, level, msg, args, exc_info=None, extra=None):
        caller = sys._getframe()
        while caller.f_globals is globals() and caller.f_back:
            caller = caller.f_back
        if exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        path, line, function = caller.f_code.co_filename, caller.f_lineno, caller.f_code.co_name
        record = LogRecord(self.name, level, path, line, msg, args, exc_info, function)
        for key in extra or ():
            if key in ("message", "asctime") or key in vars(record):
                raise KeyError("Attempt to overwrite %r in LogRecord" % key)
            setattr(record, key, extra[key])
        self.handle(record)

    def handle(self, record):
        if not self.disabled and self.filter(record):
            self.callHandlers(record)

    def callHandlers(self, record):
        handlers = []
        for logger in _ancestors(self):
            handlers += logger.handlers
            if not logger.propagate:
                break
        if not handlers and not _state["complained"]:
            _state["complained"] = True
            sys.stderr.write('No handlers could be found for logger "%s"\n' % self.name)
        for handler in handlers:
            if record.levelno >= handler.level:
                handler.handle(record)

    def addHandler(self, hdlr):
        _add(self.handlers, hdlr)

    def removeHandler(self, hdlr):
        _remove(self.handlers, hdlr)

    def getEffectiveLevel(self):
        logger = self
        while logger and not logger.level:
            logger = logger.parent
        return logger.level if logger else NOTSET

    def isEnabledFor(self, level):
        return level > _state["disabled"] and level >= self.getEffectiveLevel()

    def getChild(self, suffix):
        return getLogger(suffix if self is root else self.name + "." + suffix)


class RootLogger(Logger):
    pass


root = RootLogger("root", WARNING)


def getLogger(name=None):
    """Return the one logger with this name."""
    if not name:
        return root
    if not isinstance(name, basestring):
        raise TypeError("A logger name must be string or Unicode")
    with _lock:
        if name not in _loggers:
            _loggers[name] = _adopted(Logger(name))
    return _loggers[name]


def _adopted(logger):
    """Put a new logger between its nearest ancestor and those of that one's children under it."""
    above = logger.name
    while above and above not in _loggers:
        above = above.rpartition(".")[0]
    logger.parent = _loggers.get(above, root)
    for other in _loggers.itervalues():
        if other.parent is logger.parent and other.name.startswith(logger.name + "."):
            other.parent = logger
    return logger


def basicConfig(**kwargs):
    """Give the root logger a handler, unless it has one."""
    if root.handlers:
        return
    if kwargs.get("filename"):
        _refuse("logging to a file")
    handler = StreamHandler(kwargs.get("stream"))
    handler.setFormatter(Formatter(kwargs.get("format", BASIC_FORMAT), kwargs.get("datefmt")))
    root.addHandler(handler)
    if kwargs.get("level") is not None:
        root.setLevel(kwargs["level"])


def disable(level):
    _state["disabled"] = level


def _of_root(name):
    def function(*args, **kwargs):
        basicConfig()
        getattr(root, name)(*args, **kwargs)

    function.__name__ = name
    return function


debug, info, warning, error = map(_of_root, "debug info warning error".split())
critical, exception, log = map(_of_root, "critical exception log".split())
warn, fatal = warning, critical
