"""Objects as JSON, and back."""
from _json_decoder import JSONDecoder
from _json_encoder import JSONEncoder

__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONEncoder"]


def _encoder(
    skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, cls=None,
    indent=None, separators=None, encoding="utf-8", default=None, sort_keys=False, **more
):
    options = dict(locals(), **more)
    del options["cls"], options["more"]
    return (cls or JSONEncoder)(**options)


def dumps(obj, *args, **options):
    return _encoder(*args, **options).encode(obj)


def dump(obj, fp, *args, **options):
    for piece in _encoder(*args, **options).iterencode(obj):
        fp.write(piece)


def loads(s, encoding=None, cls=None, **options):
    if encoding is not None:
        options["encoding"] = encoding
    return (cls or JSONDecoder)(**options).decode(s)


def load(fp, **options):
    return loads(fp.read(), **options)
