// Package posix is the module under os: posix, or nt on Windows. The small
// modules that describe the system, such as errno, are here too.
package posix

import (
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/errno"
	"obtype/runtime/fd"
	"obtype/runtime/fd/writers"
	"obtype/runtime/object"
)

func init() {
	object.DeclareModule(moduleName, func(m *object.ModuleBuilder) error {
		d := definer{m}
		m.Doc("The operating system's calls. Use them through the os module.")
		m.Set("error", m.T.Type(object.OSError).Value())
		defineProcess(d)
		defineDescriptors(d)
		definePaths(d)
		defineStat(d)
		defineDirectories(d)
		definePlatform(d)
		return defineEnvironment(d)
	})
	object.DeclareModule("errno", func(m *object.ModuleBuilder) error {
		t := m.T
		m.Doc("The numbers of the operating system's errors. errorcode gives their names.")
		names := t.NewDict()
		m.Set("errorcode", names.Value())
		for _, entry := range errno.All() {
			m.Set(entry.Name, t.Int(entry.Number))
			if err := names.Set(t, t.Int(entry.Number), t.Str(entry.Name)); err != nil {
				return err
			}
		}
		return nil
	})
	// sysconfig imports what CPython's build recorded, under this name.
	object.DeclareModule("_sysconfigdata__"+runtime.GOOS+"_", func(m *object.ModuleBuilder) error {
		t, settings := m.T, m.T.NewDict()
		for name, value := range map[string]string{"VERSION": "3.12", "LDVERSION": "3.12", "EXT_SUFFIX": ".so", "EXE": "", "ABIFLAGS": "",
			"TZPATH": "/usr/share/zoneinfo:/usr/lib/zoneinfo:/usr/share/lib/zoneinfo:/etc/zoneinfo"} {
			settings.SetString(t, name, t.Str(value))
		}
		for name, value := range map[string]int{"WITH_DOC_STRINGS": 1, "Py_DEBUG": 0, "SIZEOF_SHORT": 2, "SIZEOF_INT": 4, "SIZEOF_LONG": 8,
			"SIZEOF_LONG_LONG": 8, "SIZEOF_SIZE_T": 8, "SIZEOF_VOID_P": 8, "SIZEOF_FLOAT": 4, "SIZEOF_DOUBLE": 8, "SIZEOF_WCHAR_T": 4} {
			settings.SetString(t, name, t.Int(value))
		}
		m.Set("build_time_vars", settings.Value())
		return nil
	})
}

func defineEnvironment(d definer) error {
	t := d.T
	wrap := t.Bytes
	if runtime.GOOS == "windows" {
		wrap = func(s string) object.Value { return codec.FSDecode(t, s) }
	}
	environment := t.NewDict()
	for _, entry := range os.Environ() {
		if name, value, ok := strings.Cut(entry, "="); ok && name != "" {
			if err := environment.Set(t, wrap(name), wrap(value)); err != nil {
				return err
			}
		}
	}
	d.Set("environ", environment.Value())
	d.add("putenv(name, value, /)", "Set an environment variable for child processes.", func(c *call) object.Value {
		name, value := c.text(0), c.text(1)
		if strings.Contains(name, "=") {
			c.failf(object.ValueError, "illegal environment variable name")
		}
		return c.do(func() error { return os.Setenv(name, value) })
	})
	d.add("unsetenv(name, /)", "Remove an environment variable.", func(c *call) object.Value {
		name := c.text(0)
		return c.do(func() error {
			if name == "" || strings.Contains(name, "=") {
				return os.ErrInvalid
			}
			return os.Unsetenv(name)
		})
	})
	return nil
}

// text converts an argument that is encoded as a path is, but is not one.
func (c *call) text(i int) string {
	s, err := fd.Path(c.t, c.args[i])
	c.fail(err)
	return s
}

func defineProcess(d definer) {
	d.add("getpid(/)", "Return the identifier of this process.", func(c *call) object.Value { return c.t.Int(os.Getpid()) })
	d.add("getppid(/)", "Return the identifier of the parent process.", func(c *call) object.Value { return c.t.Int(os.Getppid()) })
	d.add("cpu_count(/)", "Return the number of processors.", func(c *call) object.Value { return c.t.Int(runtime.NumCPU()) })
	d.add("strerror(code, /)", "Describe an error number.", func(c *call) object.Value { return c.t.Str(errno.Text(c.int(0))) })
	d.add("urandom(size, /)", "Return random bytes that are fit for cryptography.", func(c *call) object.Value {
		size := c.size(0)
		if size < 0 {
			c.failf(object.ValueError, "negative argument not allowed")
		}
		if c.fail(c.t.CheckSize(size, 1)); c.err != nil {
			return object.Nil
		}
		data := make([]byte, size)
		c.do(func() error { _, err := rand.Read(data); return err })
		return c.t.BytesFrom(data)
	})
	d.add("_exit(/, status)", "End the process at once, with no cleaning up.", func(c *call) object.Value {
		status := c.int(0)
		return c.do(func() error { os.Exit(status); return nil })
	})
	d.add("system(/, command)", "Run a command in the system's shell, and return its wait status.", func(c *call) object.Value {
		writers.SettleAll(c.t)
		command := shellCommand(c.text(0))
		command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
		return c.number(func() (int, error) { return runCommand(c.t, command) })
	})
}

func runCommand(t *object.Thread, command *exec.Cmd) (status int, err error) {
	if err := command.Start(); err != nil {
		return 0, err
	}
	done := make(chan struct{})
	var outcome error
	go func() {
		outcome = command.Wait()
		close(done)
	}()
	if _, err := t.Wait(done, object.Forever); err != nil {
		_ = command.Process.Kill() // it may have ended already
		return 0, err
	}
	if _, failed := errors.AsType[*exec.ExitError](outcome); outcome != nil && !failed {
		return 0, outcome
	}
	return waitStatus(command.ProcessState), nil
}
