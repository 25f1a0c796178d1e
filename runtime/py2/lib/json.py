"""Objects as JSON, and back."""
from _json_decoder import JSONDecoder
from _json_encoder import JSONEncoder

__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONEncoder"]

_default_encoder, _default_decoder = JSONEncoder(), JSONDecoder()


def _encoder(
    skipkeys=False, ensure_ascii=True, check_circular=True, allow_nan=True, cls=None,
    indent=None, separators=None, encoding="utf-8", default=None, sort_keys=False, **more
):
    if cls is None and not more:
        return JSONEncoder(
            skipkeys, ensure_ascii, check_circular, allow_nan, sort_keys,
            indent, separators, encoding, default,
        )
    options = dict(locals(), **more)
    del options["cls"], options["more"]
    return (cls or JSONEncoder)(**options)


def dumps(obj, *args, **options):
    return (_encoder(*args, **options) if args or options else _default_encoder).encode(obj)


def dump(obj, fp, *args, **options):
    for piece in _encoder(*args, **options).iterencode(obj):
        fp.write(piece)


def loads(
    s, encoding=None, cls=None, object_hook=None, parse_float=None, parse_int=None,
    parse_constant=None, object_pairs_hook=None, **options
):
    if not options and encoding is cls is object_hook is object_pairs_hook is None:
        if parse_float is parse_int is parse_constant is None:
            return _default_decoder.decode(s)
    for name, hook in (
        ("object_hook", object_hook), ("object_pairs_hook", object_pairs_hook),
        ("parse_float", parse_float), ("parse_int", parse_int), ("parse_constant", parse_constant),
    ):
        if hook is not None:
            options[name] = hook
    return (cls or JSONDecoder)(encoding=encoding, **options).decode(s)


def load(fp, *args, **options):
    return loads(fp.read(), *args, **options)
