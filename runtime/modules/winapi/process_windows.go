package winapi

import (
	"maps"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

// onWords adds a function whose arguments are handles, numbers or None, which is zero.
func onWords(m *object.ModuleBuilder, signature, doc string, f func(t *object.Thread, words []windows.Handle) (object.Value, error)) {
	m.Func(strings.Replace(signature, "(", "($module, ", 1), doc, func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		const most = 6
		words := make([]windows.Handle, most)
		for i := range words {
			var err error
			if words[i], err = wordOf(t, args.Opt(i)); err != nil {
				return object.Nil, err
			}
		}
		result, err := f(t, words)
		return result, exceptions.FromOS(t, err)
	})
}

func wordOf(t *object.Thread, v object.Value) (windows.Handle, error) {
	if v.IsNilOrNone() {
		return 0, nil
	}
	n, err := t.ToInt(v)
	return windows.Handle(n), err
}

func defineDescriptors(m *object.ModuleBuilder) {
	onWords(m, "get_osfhandle(fd, /)", "Return the handle of a file descriptor.", func(t *object.Thread, w []windows.Handle) (object.Value, error) {
		_, err := fd.Stat(int(w[0]))
		return t.Int(int(fd.File(int(w[0])).Fd())), err
	})
	onWords(m, "open_osfhandle(handle, flags, /)", "Return a file descriptor that owns a handle.", func(t *object.Thread, w []windows.Handle) (object.Value, error) {
		return t.Int(fd.Adopt(os.NewFile(uintptr(w[0]), ""))), nil
	})
}

func defineProcesses(m *object.ModuleBuilder) {
	onWords(m, "CloseHandle(handle, /)", "Close a handle.", func(_ *object.Thread, w []windows.Handle) (object.Value, error) {
		return object.None, windows.CloseHandle(w[0])
	})
	onWords(m, "GetCurrentProcess(/)", "Return the handle of this process.", func(t *object.Thread, _ []windows.Handle) (object.Value, error) {
		return t.Int(int(windows.CurrentProcess())), nil
	})
	onWords(m, "GetStdHandle(std_handle, /)", "Return the handle of a standard stream, or None.", func(t *object.Thread, w []windows.Handle) (object.Value, error) {
		if h, err := windows.GetStdHandle(uint32(w[0])); err == nil && h != 0 {
			return t.Int(int(h)), nil
		}
		return object.None, nil
	})
	onWords(m, "GetFileType(handle, /)", "Return the kind of a file.", func(t *object.Thread, w []windows.Handle) (object.Value, error) {
		kind, err := windows.GetFileType(w[0])
		return t.Int(int(kind)), err
	})
	onWords(m, "CreatePipe(pipe_attrs, size, /)", "Return the two ends of a new pipe.", func(t *object.Thread, w []windows.Handle) (object.Value, error) {
		var read, write windows.Handle
		err := windows.CreatePipe(&read, &write, nil, uint32(w[1]))
		return t.Tuple(t.Int(int(read)), t.Int(int(write))), err
	})
	onWords(m, "DuplicateHandle(source_process, source, target_process, access, inherit, options=0, /)", "Return another handle for the same thing.",
		func(t *object.Thread, w []windows.Handle) (object.Value, error) {
			var twin windows.Handle
			err := windows.DuplicateHandle(w[0], w[1], w[2], &twin, uint32(w[3]), w[4] != 0, uint32(w[5]))
			return t.Int(int(twin)), err
		})
	onWords(m, "GetExitCodeProcess(process, /)", "Return the exit code of a process.", func(t *object.Thread, w []windows.Handle) (object.Value, error) {
		var code uint32
		err := windows.GetExitCodeProcess(w[0], &code)
		return t.Int(int(code)), err
	})
	onWords(m, "TerminateProcess(handle, exit_code, /)", "End a process.", func(_ *object.Thread, w []windows.Handle) (object.Value, error) {
		return object.None, windows.TerminateProcess(w[0], uint32(w[1]))
	})
	onWords(m, "WaitForSingleObject(handle, milliseconds, /)", "Wait until something, such as a process, has ended.", waitFor)
	m.Func("CreateProcess($module, application_name, command_line, proc_attrs, thread_attrs, inherit_handles, creation_flags, env_mapping, current_directory, startup_info, /)",
		"Start a program, and return the handles and the identifiers of it and its thread.", createProcess)
}

func waitFor(t *object.Thread, w []windows.Handle) (object.Value, error) {
	const slice = 20 // milliseconds between looks for an interrupt
	for start := time.Now(); ; {
		left := max(int64(w[1])-time.Since(start).Milliseconds(), 0)
		var event uint32
		var err error
		t.Blocking(func() { event, err = windows.WaitForSingleObject(w[0], uint32(min(left, slice))) })
		if err != nil || event != uint32(windows.WAIT_TIMEOUT) || left <= slice {
			return t.Int(int(event)), err
		} else if err := t.Poll(); err != nil {
			return object.Nil, err
		}
	}
}

// environmentBlock packs a mapping as CreateProcess wants it; None is nil.
func environmentBlock(t *object.Thread, mapping object.Value) (*uint16, error) {
	if mapping.IsNone() {
		return nil, nil
	}
	given, entries := t.NewDict(), map[string]string{}
	if err := given.Merge(t, mapping, nil); err != nil {
		return nil, err
	}
	for name, value := range given.All {
		if name.Kind() != object.KindStr || value.Kind() != object.KindStr {
			return nil, t.Errorf(object.TypeError, "environment can only contain strings")
		}
		entry := name.Str().S + "=" + value.Str().S
		if strings.Contains(entry, "\x00") {
			return nil, t.Errorf(object.ValueError, "embedded null character")
		}
		entries[strings.ToUpper(name.Str().S)] = entry
	}
	var block []uint16
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		block = append(block, utf16.Encode([]rune(entries[name]+"\x00"))...)
	}
	return &append(block, 0, 0)[0], nil
}

func createProcess(t *object.Thread, _ object.Value, args object.Args) (_ object.Value, err error) {
	text := func(v object.Value) (wide *uint16) {
		var s string
		if err != nil || v.IsNone() {
			return nil
		} else if s, err = fd.Path(t, v); err == nil {
			wide, err = windows.UTF16PtrFromString(s)
		}
		return wide
	}
	word := func(v object.Value) (h windows.Handle) {
		if err == nil {
			h, err = wordOf(t, v)
		}
		return h
	}
	setting := func(name string) windows.Handle {
		v, _ := t.OptionalAttrString(args[8], name) // zero if there is none
		return word(v)
	}
	environment, err := environmentBlock(t, args[6])
	application, command, dir, inherit, flags := text(args[0]), text(args[1]), text(args[7]), word(args[4]), word(args[5])
	startup := windows.StartupInfo{Flags: uint32(setting("dwFlags")), ShowWindow: uint16(setting("wShowWindow")),
		StdInput: setting("hStdInput"), StdOutput: setting("hStdOutput"), StdErr: setting("hStdError")}
	startup.Cb = uint32(unsafe.Sizeof(startup))
	var p windows.ProcessInformation
	if err == nil {
		err = windows.CreateProcess(application, command, nil, nil, inherit != 0, uint32(flags)|windows.CREATE_UNICODE_ENVIRONMENT, environment, dir, &startup, &p)
	}
	return t.Tuple(t.Int(int(p.Process)), t.Int(int(p.Thread)), t.Int(int(p.ProcessId)), t.Int(int(p.ThreadId))), exceptions.FromOS(t, err)
}
