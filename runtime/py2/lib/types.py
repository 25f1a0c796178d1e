"""Names for the built-in types."""
import sys


class _Classic:
    def method(self):
        yield


try:
    raise TypeError
except TypeError:
    TracebackType = type(sys.exc_info()[2])

BooleanType, IntType, LongType, FloatType, ComplexType = bool, int, long, float, complex
StringType, UnicodeType, StringTypes = str, unicode, (str, unicode)
TupleType, ListType, SliceType, XRangeType, FileType = tuple, list, slice, xrange, file
BufferType = buffer
DictType = DictionaryType = dict
ObjectType, TypeType, ModuleType = object, type, type(sys)
NoneType, EllipsisType, NotImplementedType = map(type, (None, Ellipsis, NotImplemented))
ClassType, InstanceType = type(_Classic), type(_Classic())
MethodType = UnboundMethodType = type(_Classic.method)
FunctionType = LambdaType = type(lambda: None)
BuiltinFunctionType = BuiltinMethodType = type(len)
CodeType = type(_Classic.method.func_code)
GeneratorType = type(_Classic().method())
FrameType = type(sys._getframe())
DictProxyType = type(vars(type))
GetSetDescriptorType = type(FunctionType.func_code)
MemberDescriptorType = type(FunctionType.func_globals)

del sys, _Classic
