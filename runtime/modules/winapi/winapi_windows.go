package winapi

import (
	"strings"

	"golang.org/x/sys/windows"

	"obtype/runtime/importer"
	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
)

var version = structseq.Declare(structseq.Description{Name: "sys.getwindowsversion", Doc: "The version of Windows.", Sealed: true,
	Fields: "major minor build platform service_pack", Hidden: "product_type platform_version"})

func refuse(m *object.ModuleBuilder, module, functions string) {
	for name := range strings.FieldsSeq(functions) {
		m.RawFunc(name, "Not supported.", func(t *object.Thread, _ object.Value, _ []object.Value, _ *object.Tuple) (object.Value, error) {
			return object.Nil, t.Unsupported(module + "." + name)
		})
	}
}

func init() {
	object.DeclareModule("_winapi", func(m *object.ModuleBuilder) error {
		for name, n := range map[string]int{
			"NULL": 0, "INFINITE": windows.INFINITE, "WAIT_OBJECT_0": 0, "WAIT_TIMEOUT": int(windows.WAIT_TIMEOUT), "SW_HIDE": 0,
			"STD_INPUT_HANDLE": windows.STD_INPUT_HANDLE, "STD_OUTPUT_HANDLE": windows.STD_OUTPUT_HANDLE, "STD_ERROR_HANDLE": windows.STD_ERROR_HANDLE,
			"STARTF_USESTDHANDLES": windows.STARTF_USESTDHANDLES, "STARTF_USESHOWWINDOW": windows.STARTF_USESHOWWINDOW,
			"DUPLICATE_SAME_ACCESS": windows.DUPLICATE_SAME_ACCESS, "FILE_TYPE_CHAR": windows.FILE_TYPE_CHAR, "STILL_ACTIVE": 259,
			"STARTF_FORCEONFEEDBACK": 0x40, "STARTF_FORCEOFFFEEDBACK": 0x80,
			"CREATE_NEW_CONSOLE": windows.CREATE_NEW_CONSOLE, "CREATE_NEW_PROCESS_GROUP": windows.CREATE_NEW_PROCESS_GROUP,
			"CREATE_NO_WINDOW": windows.CREATE_NO_WINDOW, "DETACHED_PROCESS": windows.DETACHED_PROCESS,
			"CREATE_DEFAULT_ERROR_MODE": windows.CREATE_DEFAULT_ERROR_MODE, "CREATE_BREAKAWAY_FROM_JOB": windows.CREATE_BREAKAWAY_FROM_JOB,
			"ABOVE_NORMAL_PRIORITY_CLASS": windows.ABOVE_NORMAL_PRIORITY_CLASS, "BELOW_NORMAL_PRIORITY_CLASS": windows.BELOW_NORMAL_PRIORITY_CLASS,
			"HIGH_PRIORITY_CLASS": windows.HIGH_PRIORITY_CLASS, "IDLE_PRIORITY_CLASS": windows.IDLE_PRIORITY_CLASS,
			"NORMAL_PRIORITY_CLASS": windows.NORMAL_PRIORITY_CLASS, "REALTIME_PRIORITY_CLASS": windows.REALTIME_PRIORITY_CLASS,
		} {
			m.Set(name, m.T.Int(n))
		}
		refuse(m, "_winapi", "CreateFile CreateNamedPipe")
		defineProcesses(m)
		m.Func("NeedCurrentDirectoryForExePath($module, exe_name, /)", "Return whether programs are looked for in the working directory.",
			func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.True, nil })
		return nil
	})
	object.DeclareModule("msvcrt", func(m *object.ModuleBuilder) error {
		refuse(m, "msvcrt", "getch getwch kbhit putch putwch setmode locking")
		defineDescriptors(m)
		return nil
	})
	object.DeclareModule("_overlapped", func(m *object.ModuleBuilder) error {
		refuse(m, "_overlapped", "CreateIoCompletionPort Overlapped")
		m.Set("INVALID_HANDLE_VALUE", m.T.Uint64(uint64(windows.InvalidHandle)))
		// With no completion ports, asyncio must use its other event loop.
		importer.AfterImport(m.T, "asyncio", func(t *object.Thread, asyncio object.Value) error {
			policy, err := t.CallMethod(asyncio, "WindowsSelectorEventLoopPolicy")
			if err == nil {
				_, err = t.CallMethod(asyncio, "set_event_loop_policy", policy)
			}
			return err
		})
		return nil
	})
	object.DeclareModule("sys", func(m *object.ModuleBuilder) error {
		m.Func("getwindowsversion($module, /)", "Return the version of Windows.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			v := windows.RtlGetVersion()
			major, minor, build := t.Int(int(v.MajorVersion)), t.Int(int(v.MinorVersion)), t.Int(int(v.BuildNumber))
			return version.New(t, major, minor, build, t.Int(int(v.PlatformId)), t.Str(windows.UTF16ToString(v.CsdVersion[:])),
				t.Int(int(v.ProductType)), t.Tuple(major, minor, build)), nil
		})
		return nil
	})
}
