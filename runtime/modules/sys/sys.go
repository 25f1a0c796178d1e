// Package sys is the sys module. The packages of numbers, of lifetimes and of
// the virtual machine add what they know about.
package sys

import (
	"os"
	"runtime"

	"obtype/runtime/codec"
	"obtype/runtime/importer"
	"obtype/runtime/object"
	"obtype/runtime/stdlib"
	"obtype/runtime/types/namespace"
	"obtype/runtime/types/sets"
	"obtype/runtime/types/structseq"
)

// The release of CPython whose behaviour is followed.
const (
	major, minor, micro = 3, 12, 15
	// Version is the three as text.
	Version    = "3.12.15"
	hexVersion = major<<24 | minor<<16 | micro<<8 | 0xF0
)

const flagNames = "debug inspect interactive optimize dont_write_bytecode no_user_site no_site ignore_environment verbose " +
	"bytes_warning quiet hash_randomization isolated dev_mode utf8_mode warn_default_encoding safe_path int_max_str_digits"

var (
	versionInfo = structseq.Declare(structseq.Description{Name: "sys.version_info", Sealed: true,
		Doc: "The version of the language, as a named tuple.", Fields: "major minor micro releaselevel serial"})
	flags = structseq.Declare(structseq.Description{Name: "sys.flags", Sealed: true,
		Doc: "The options that the interpreter was started with.", Fields: flagNames})
	threadInfo = structseq.Declare(structseq.Description{Name: "sys.thread_info",
		Doc: "How threads are implemented.", Fields: "name lock version"})
)

func init() {
	object.DeclareModule("sys", func(m *object.ModuleBuilder) error {
		m.Doc("The interpreter's own state: its streams, modules, limits, hooks and frames.")
		defineFunctions(m)
		defineHooks(m)
		defineTracing(m)
		definePaths(m)
		return defineFacts(m)
	})
}

func strs(t *object.Thread, texts []string) []object.Value {
	values := make([]object.Value, len(texts))
	for i, text := range texts {
		values[i] = t.Str(text)
	}
	return values
}

func definePaths(m *object.ModuleBuilder) {
	t := m.T
	m.Set("modules", t.Modules.Value())
	for _, name := range []string{"meta_path", "path_hooks", "path", "argv", "orig_argv", "warnoptions"} {
		m.Set(name, t.NewList(nil).Value())
	}
	m.Set("path_importer_cache", t.NewDict().Value())
	m.Set("_xoptions", t.NewDict().Value())
	executable, _ := os.Executable() // empty if unknown, as in CPython
	m.Set("executable", codec.FSDecode(t, executable))
	m.Set("_base_executable", codec.FSDecode(t, executable))
	// The importer fills these in when it has found the library.
	for _, name := range []string{"prefix", "base_prefix", "exec_prefix", "base_exec_prefix"} {
		m.Set(name, t.Str(""))
	}
	for _, name := range []string{"_stdlib_dir", "_home", "pycache_prefix"} {
		m.Set(name, object.None)
	}
	m.Set("platlibdir", t.Str("lib"))
	m.Set("dont_write_bytecode", object.True)
}

func defineFacts(m *object.ModuleBuilder) error {
	t := m.T
	version := versionInfo.New(t, t.Int(major), t.Int(minor), t.Int(micro), t.Str("final"), t.Int(0))
	m.Set("version", t.Str(Version+" (obtype) ["+runtime.Version()+"]"))
	m.Set("version_info", version)
	m.Set("hexversion", t.Int(hexVersion))
	m.Set("api_version", t.Int(1013))
	m.Set("_git", t.Tuple(t.Str("obtype"), t.Str(""), t.Str("")))
	m.Set("_framework", t.Str(""))
	m.Set("copyright", t.Str("Copyright (c) the authors of obtype."))
	m.Set("maxsize", t.Int(1<<63-1))
	m.Set("maxunicode", t.Int(0x10FFFF))
	m.Set("byteorder", t.Str("little"))
	m.Set("float_repr_style", t.Str("short"))
	threads := "pthread"
	if runtime.GOOS == "windows" {
		threads = "nt"
	}
	m.Set("thread_info", threadInfo.New(t, t.Str(threads)))
	if runtime.GOOS == "windows" {
		m.Set("platform", t.Str("win32"))
		m.Set("winver", t.Str("3.12"))
		m.Set("_vpath", t.Str(""))
	} else {
		m.Set("platform", t.Str(runtime.GOOS))
		m.Set("abiflags", t.Str(""))
	}
	implementation := t.NewDict()
	implementation.SetString(t, "name", t.Str("obtype"))
	implementation.SetString(t, "cache_tag", t.Str(importer.CacheTag))
	implementation.SetString(t, "version", version)
	implementation.SetString(t, "hexversion", t.Int(hexVersion))
	m.Set("implementation", namespace.New(t, implementation))
	m.Set("flags", defaultFlags(t))
	m.Set("builtin_module_names", t.Tuple(strs(t, object.NativeModuleNames())...))
	standard, err := sets.NewFrozen(t, strs(t, stdlib.Modules()))
	m.Set("stdlib_module_names", standard)
	return err
}
