"""The half of pickle that writes."""
# _pack_float is defined in Go.
import sys
import types
from copy_reg import dispatch_table
from itertools import islice

_BATCH = 1000


class PickleError(Exception):
    __module__ = "pickle"


class PicklingError(PickleError):
    __module__ = "pickle"


def _little_endian(number, size=4):
    data = ""
    for place in xrange(size):
        data += chr(number >> 8 * place & 0xFF)
    return data


def _counted(short, full, count):
    """Return an opcode with a count: of one byte if that will do, else of four."""
    return short + chr(count) if short and count < 256 else full + _little_endian(count)


class Pickler:
    __module__ = "pickle"

    def __init__(self, file, protocol=None):
        if protocol > 2:
            raise ValueError("pickle protocol must be <= 2")
        self.write, self.memo = file.write, {}
        self.proto = 0 if protocol is None else 2 if protocol < 0 else protocol

    def clear_memo(self):
        self.memo.clear()

    def persistent_id(self, obj):
        return None

    def dump(self, obj):
        if self.proto == 2:
            self.write("\x80\x02")
        self.save(obj)
        self.write(".")

    def memoize(self, obj):
        place = len(self.memo)
        self.memo[id(obj)] = place, obj
        self.write(_counted("q", "r", place) if self.proto else "p%d\n" % place)

    def __recall(self, obj):
        place = self.memo[id(obj)][0]
        return _counted("h", "j", place) if self.proto else "g%d\n" % place

    def save(self, obj):
        key, kind = self.persistent_id(obj), type(obj)
        saver = self.__savers.get(kind)
        if key is not None and self.proto:
            self.__save_all([key], "Q")
        elif key is not None:
            self.write("P%s\n" % (key,))
        elif id(obj) in self.memo:
            self.write(self.__recall(obj))
        elif saver is not None:
            saver(self, obj)
        elif kind not in dispatch_table and issubclass(kind, type):
            self.save_global(obj)
        else:
            reducer = dispatch_table.get(kind)
            self.__save_recipe(obj, reducer(obj) if reducer else obj.__reduce_ex__(self.proto))

    def __save_all(self, items, opcode):
        for item in items:
            self.save(item)
        self.write(opcode)

    def __save_recipe(self, obj, recipe):
        if type(recipe) is str:
            return self.save_global(obj, recipe)
        if type(recipe) is not tuple:
            raise PicklingError("%s must return string or tuple" % obj.__reduce_ex__)
        if not 2 <= len(recipe) <= 5:
            complaint = "Tuple returned by %s must have two to five elements"
            raise PicklingError(complaint % obj.__reduce_ex__)
        self.save_reduce(*recipe, obj=obj)

    def save_reduce(self, func, args, state=None, listitems=None, dictitems=None, obj=None):
        if not isinstance(args, tuple):
            raise PicklingError("args from reduce() should be a tuple")
        if not callable(func):
            raise PicklingError("func from reduce should be callable")
        if self.proto == 2 and getattr(func, "__name__", "") == "__newobj__":
            self.__save_all([args[0], args[1:]], "\x81")
        else:
            self.__save_all([func, args], "R")
        if id(obj) in self.memo:  # its arguments led back to it
            self.write("0" + self.__recall(obj))
        elif obj is not None:
            self.memoize(obj)
        if listitems is not None:
            self.__save_batches(listitems, False)
        if dictitems is not None:
            self.__save_batches(dictitems, True)
        if state is not None:
            self.__save_all([state], "b")

    def __save_batches(self, items, are_pairs):
        """Write the items of a list or a dict: singly, or in binary many after a mark."""
        items, (add_one, add_many) = iter(items), "su" if are_pairs else "ae"
        while True:
            batch = list(islice(items, _BATCH)) if self.proto else items
            is_marked = self.proto and len(batch) > 1
            if is_marked:
                self.write("(")
            for item in batch:
                if are_pairs:
                    key, item = item
                    self.save(key)
                self.save(item)
                if not is_marked:
                    self.write(add_one)
            if is_marked:
                self.write(add_many)
            if not self.proto or len(batch) < _BATCH:
                return

    def save_global(self, obj, name=None):
        name, module = name or obj.__name__, getattr(obj, "__module__", None) or "__main__"
        try:
            __import__(module)
            found = getattr(sys.modules[module], name)
        except (ImportError, KeyError, AttributeError):
            raise PicklingError("Can't pickle %r: it's not found as %s.%s" % (obj, module, name))
        if found is not obj:
            complaint = "Can't pickle %r: it's not the same object as %s.%s"
            raise PicklingError(complaint % (obj, module, name))
        self.write("c%s\n%s\n" % (module, name))
        self.memoize(obj)

    def __save_bool(self, flag):
        self.write(chr(0x89 - flag) if self.proto == 2 else "I0%d\n" % flag)

    def __save_int(self, n):
        if not self.proto or not -0x80000000 <= n <= 0x7FFFFFFF:
            return self.write("I%d\n" % n)
        if 0 <= n <= 0xFF:
            return self.write("K" + chr(n))
        self.write("M" + _little_endian(n, 2) if 0 <= n <= 0xFFFF else "J" + _little_endian(n))

    def __save_long(self, n):
        if self.proto < 2:
            return self.write("L%r\n" % n)
        size = max(n, ~n).bit_length() // 8 + 1 if n else 0
        self.write(_counted("\x8a", "\x8b", size) + _little_endian(n, size))

    def __save_str(self, s):
        self.write(_counted("U", "T", len(s)) + s if self.proto else "S%r\n" % s)
        self.memoize(s)

    def __save_unicode(self, s):
        if self.proto:
            data = s.encode("utf-8")
            self.write(_counted(None, "X", len(data)) + data)
        else:
            s = s.replace("\\", "\\u005c").replace("\n", "\\u000a")  # 2.7 remembers this one, too
            self.write("V%s\n" % s.encode("raw-unicode-escape"))
        self.memoize(s)

    def __save_tuple(self, items):
        if not items:
            return self.write(")" if self.proto else "(t")
        is_short = self.proto == 2 and len(items) <= 3
        self.write("" if is_short else "(")
        self.__save_all(items, "")
        if id(items) in self.memo:  # an item led back to it
            drop = "0" * len(items) if is_short else "1" if self.proto else "0" * (len(items) + 1)
            self.write(drop + self.__recall(items))
        else:
            self.write(chr(0x84 + len(items)) if is_short else "t")
            self.memoize(items)

    def __save_list(self, items):
        self.write("]" if self.proto else "(l")
        self.memoize(items)
        self.__save_batches(items, False)

    def __save_dict(self, mapping):
        self.write("}" if self.proto else "(d")
        self.memoize(mapping)
        self.__save_batches(mapping.iteritems(), True)

    def __save_classic(self, obj):
        cls, args = obj.__class__, []
        if hasattr(obj, "__getinitargs__"):
            args = self.__keep(list(obj.__getinitargs__()))
        self.write("(")
        if self.proto:
            self.__save_all([cls] + args, "o")
        else:
            self.__save_all(args, "i%s\n%s\n" % (cls.__module__, cls.__name__))
        self.memoize(obj)
        getstate = getattr(obj, "__getstate__", None)
        self.__save_all([obj.__dict__ if getstate is None else self.__keep(getstate())], "b")

    def __keep(self, temporary):
        """Hold it under a key that, as in 2.7, uses up a place in the memo."""
        self.memo.setdefault(id(self.memo), []).append(temporary)
        return temporary

    __savers = {
        types.NoneType: lambda self, _: self.write("N"),
        float: lambda self, x: self.write("G" + _pack_float(x) if self.proto else "F%r\n" % x),
        bool: __save_bool, int: __save_int, long: __save_long, str: __save_str,
        unicode: __save_unicode, tuple: __save_tuple, list: __save_list, dict: __save_dict,
        types.InstanceType: __save_classic, types.ClassType: save_global,
        types.FunctionType: save_global, types.BuiltinFunctionType: save_global,
    }
