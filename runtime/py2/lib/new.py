"""The types that make the interpreter's own objects, by their older names."""
from types import ClassType as classobj
from types import CodeType as code
from types import FunctionType as function
from types import InstanceType as instance
from types import MethodType as instancemethod
from types import ModuleType as module

__all__ = ["classobj", "code", "function", "instance", "instancemethod", "module"]
