package exceptions

import "obtype/runtime/object"

type builtin struct {
	spec   *object.Spec
	define func(*object.Builder)
	doc    string
}

// builtins lists the subclasses of BaseException in the order of CPython's builtins module.
var builtins = [...]builtin{
	{object.BaseExceptionGroup, defineBaseExceptionGroup, "Several unrelated exceptions, raised together."},
	{object.ExceptionType, definePlain, "The base class of every exception that is an error rather than a request to stop."},
	{object.GeneratorExit, definePlain, "Raised inside a generator or coroutine when it is closed."},
	{object.KeyboardInterrupt, definePlain, "The user asked the program to stop."},
	{object.SystemExit, defineSystemExit, "A request to leave the interpreter."},
	{object.ArithmeticError, definePlain, "The base class of errors in arithmetic."},
	{object.AssertionError, definePlain, "An assert statement found its condition false."},
	{object.AttributeError, defineAttributeError, "An attribute could not be found or set."},
	{object.BufferError, definePlain, "An operation on a buffer could not be done."},
	{object.EOFError, definePlain, "The input ended before anything was read."},
	{object.ImportError, defineImportError, "A module, or a name in one, could not be imported."},
	{object.LookupError, definePlain, "The base class of errors about a key or an index."},
	{object.MemoryError, definePlain, "There is not enough memory."},
	{object.NameError, defineNameError, "No variable has this name."},
	{object.OSError, defineOSError, "The operating system reported an error."},
	{object.ReferenceError, definePlain, "A weak proxy was used after its object had gone."},
	{object.RuntimeError, definePlain, "An error that fits no other class."},
	{object.StopAsyncIteration, definePlain, "An asynchronous iterator has no more items."},
	{object.StopIteration, defineStopIteration, "An iterator has no more items."},
	{object.SyntaxError, defineSyntaxError, "The source is not valid Python."},
	{object.SystemError, definePlain, "The interpreter itself went wrong. Please report it."},
	{object.TypeError, definePlain, "An object is of the wrong type for the operation."},
	{object.ValueError, definePlain, "An object is of the right type but has an unsuitable value."},
	{object.Warning, definePlain, "The base class of warnings."},
	{object.FloatingPointError, definePlain, "A floating-point operation failed."},
	{object.OverflowError, definePlain, "A result is too large to represent."},
	{object.ZeroDivisionError, definePlain, "The divisor of a division or remainder was zero."},
	{object.BytesWarning, definePlain, "Warns of a doubtful use of bytes."},
	{object.DeprecationWarning, definePlain, "Warns developers of a feature that is going away."},
	{object.EncodingWarning, definePlain, "Warns that a default text encoding was used."},
	{object.FutureWarning, definePlain, "Warns users of behaviour that is going to change."},
	{object.ImportWarning, definePlain, "Warns of a likely mistake in an import."},
	{object.PendingDeprecationWarning, definePlain, "Warns of a feature that will later be deprecated."},
	{object.ResourceWarning, definePlain, "Warns of a resource that was not released."},
	{object.RuntimeWarning, definePlain, "Warns of doubtful behaviour at run time."},
	{object.SyntaxWarning, definePlain, "Warns of doubtful syntax."},
	{object.UnicodeWarning, definePlain, "Warns of a problem with Unicode."},
	{object.UserWarning, definePlain, "The category that warnings.warn uses by default."},
	{object.BlockingIOError, withInit(initOSError), "The operation would have had to wait."},
	{object.ChildProcessError, withInit(initOSError), "An operation on a child process failed."},
	{object.ConnectionError, withInit(initOSError), "The base class of errors about a connection."},
	{object.FileExistsError, withInit(initOSError), "The file or directory exists already."},
	{object.FileNotFoundError, withInit(initOSError), "The file or directory does not exist."},
	{object.InterruptedError, withInit(initOSError), "A signal interrupted a system call."},
	{object.IsADirectoryError, withInit(initOSError), "A file operation was tried on a directory."},
	{object.NotADirectoryError, withInit(initOSError), "A directory operation was tried on something else."},
	{object.PermissionError, withInit(initOSError), "The operation is not permitted."},
	{object.ProcessLookupError, withInit(initOSError), "The process does not exist."},
	{object.TimeoutError, withInit(initOSError), "The time allowed ran out."},
	{object.IndentationError, withInit(initSyntaxError), "A line is indented wrongly."},
	{object.IndexError, definePlain, "An index is out of range."},
	{object.KeyError, defineKeyError, "A mapping has no such key."},
	{object.ModuleNotFoundError, withInit(initImportError), "No module has this name."},
	{object.NotImplementedError, definePlain, "The method or feature has not been written."},
	{object.RecursionError, definePlain, "Calls are nested more deeply than the limit allows."},
	{object.UnboundLocalError, withInit(initNameError), "A local variable was read before it had a value."},
	{object.UnicodeError, definePlain, "The base class of errors in encoding and decoding text."},
	{object.BrokenPipeError, withInit(initOSError), "The other end of the pipe or socket is closed."},
	{object.ConnectionAbortedError, withInit(initOSError), "The connection was aborted."},
	{object.ConnectionRefusedError, withInit(initOSError), "The other side refused the connection."},
	{object.ConnectionResetError, withInit(initOSError), "The other side reset the connection."},
	{object.TabError, withInit(initSyntaxError), "Indentation mixes tabs and spaces inconsistently."},
	{object.UnicodeDecodeError, defineUnicodeDecodeError, "Bytes could not be decoded as text."},
	{object.UnicodeEncodeError, defineUnicodeEncodeError, "Text could not be encoded as bytes."},
	{object.UnicodeTranslateError, defineUnicodeTranslateError, "Text could not be translated."},
}

func init() {
	for _, b := range builtins {
		b.spec.Define(func(builder *object.Builder) {
			builder.Doc(b.doc)
			b.define(builder)
		})
	}
}

// definePlain gives a class its own __new__ and __init__, as each has in CPython.
func definePlain(b *object.Builder) { b.Slots.New, b.Slots.Init = newException, initException }

func withInit(f func(*object.Thread, object.Value, []object.Value, *object.Tuple) error) func(*object.Builder) {
	return func(b *object.Builder) { b.Slots.Init = f }
}

// AddBuiltins binds every built-in exception in the builtins module.
func AddBuiltins(m *object.ModuleBuilder) error {
	m.Type(object.BaseException)
	for _, b := range builtins {
		m.Type(b.spec)
	}
	group, err := ExceptionGroup(m.T)
	if err != nil {
		return err
	}
	m.Set("ExceptionGroup", group.Value())
	m.Set("EnvironmentError", m.T.Type(object.OSError).Value())
	m.Set("IOError", m.T.Type(object.OSError).Value())
	return nil
}
