//go:build unix

package posix

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"obtype/runtime/fd"
	"obtype/runtime/fd/writers"
	"obtype/runtime/modules/signals"
	"obtype/runtime/object"
)

func defineChildren(d definer) {
	d.constants(map[string]int{"WNOHANG": unix.WNOHANG, "WUNTRACED": unix.WUNTRACED, "WCONTINUED": unix.WCONTINUED})
	d.add("kill(pid, signal, /)", "Send a signal to a process.", func(c *call) object.Value {
		pid, number := c.int(0), c.int(1)
		return c.do(func() error {
			if pid == os.Getpid() {
				if handled, err := signals.Deliver(c.t, number); handled {
					return err
				}
			}
			return unix.Kill(pid, syscall.Signal(number))
		})
	})
	d.add("killpg(pgid, signal, /)", "Send a signal to a group of processes.", func(c *call) object.Value {
		group, number := c.int(0), c.int(1)
		return c.do(func() error {
			if group < 0 {
				return unix.EINVAL
			}
			return unix.Kill(-group, syscall.Signal(number))
		})
	})
	d.add("waitpid(pid, options, /)", "Wait for a child process, and return its identifier and its wait status.", waitForChild)
	d.add("waitstatus_to_exitcode(/, status)", "Return the exit code in a wait status, or the negated signal that ended the process.", func(c *call) object.Value {
		status := unix.WaitStatus(c.int(0))
		if status.Signaled() {
			return c.t.Int(-int(status.Signal()))
		} else if !status.Exited() {
			c.failf(object.ValueError, "process stopped by delivery of signal %d", status.StopSignal())
		}
		return c.t.Int(status.ExitStatus())
	})
	for name, test := range map[string]func(unix.WaitStatus) bool{
		"WIFEXITED": unix.WaitStatus.Exited, "WIFSIGNALED": unix.WaitStatus.Signaled, "WIFSTOPPED": unix.WaitStatus.Stopped,
		"WIFCONTINUED": unix.WaitStatus.Continued, "WCOREDUMP": unix.WaitStatus.CoreDump,
	} {
		d.add(name+"(/, status)", "Test a wait status.", func(c *call) object.Value { return object.Bool(test(unix.WaitStatus(c.int(0)))) })
	}
	d.add("WEXITSTATUS(/, status)", "Return the exit code in a wait status.", func(c *call) object.Value { return c.t.Int(c.int(0) >> 8 & 0xFF) })
	d.add("WSTOPSIG(/, status)", "Return the signal that stopped a process.", func(c *call) object.Value { return c.t.Int(c.int(0) >> 8 & 0xFF) })
	d.add("WTERMSIG(/, status)", "Return the signal that ended a process.", func(c *call) object.Value { return c.t.Int(c.int(0) & 0x7F) })
}

// waitForChild asks again and again, since a wait in the system could not be interrupted.
func waitForChild(c *call) object.Value {
	const firstPause, longestPause = 100 * time.Microsecond, 5 * time.Millisecond
	pid, options := c.int(0), c.int(1)
	var status unix.WaitStatus
	ended := c.number(func() (int, error) {
		for pause := firstPause; ; pause = min(2*pause, longestPause) {
			ended, err := unix.Wait4(pid, &status, options|unix.WNOHANG, nil)
			if err != nil || ended != 0 || options&unix.WNOHANG != 0 {
				return ended, err
			}
			if err := c.t.Sleep(pause); err != nil {
				return 0, err
			}
		}
	})
	return c.t.Tuple(ended, c.t.Int(int(status)))
}

// The positions of fork_exec's arguments.
const (
	argArgs, argExecutables, argKeptFDs, argCwd, argEnv = 0, 1, 3, 4, 5
	argChildIn, argChildOut, argChildErr, argErrorPipe  = 6, 9, 11, 13
	argNewSession, argGroupOfProcesses                  = 15, 16
	argGID, argGroups, argUID, argUmask, argPreexec     = 17, 18, 19, 20, 21
	forkExecArgs                                        = 23
)

func init() {
	// There is no fork, and no semaphore that processes could share.
	for _, method := range [...]string{"fork", "spawn_posix"} {
		object.DeclareModule("multiprocessing.popen_"+method, func(m *object.ModuleBuilder) error {
			return m.T.Unsupported("multiprocessing's processes; threading and subprocess work")
		})
	}
	object.DeclareModule("_posixsubprocess", func(m *object.ModuleBuilder) error {
		m.Doc("The starting of programs, under the subprocess module.")
		definer{m}.add("fork_exec(/, *args)", "Start a program, and return its process identifier.", forkExec)
		return nil
	})
}

// texts converts an argument that is None or a sequence of strings.
func (c *call) texts(i int) (result []string) {
	if !c.args[i].IsNone() {
		result = []string{}
		c.fail(c.t.Each(c.args[i], func(item object.Value) error {
			s, err := fd.Path(c.t, item)
			result = append(result, s)
			return err
		}))
	}
	return result
}

func forkExec(c *call) object.Value {
	writers.SettleAll(c.t)
	if c.fail(c.t.CheckArgCount(c.name, len(c.args), forkExecArgs, forkExecArgs)); c.err != nil {
		return object.Nil
	}
	if !c.args[argPreexec].IsNone() || !c.args[argGID].IsNone() || !c.args[argUID].IsNone() || !c.args[argGroups].IsNone() || c.int(argUmask) >= 0 {
		c.fail(c.t.Unsupported("preexec_fn, user, group, extra_groups or umask in subprocess"))
	}
	argv, executables, group := c.texts(argArgs), c.texts(argExecutables), c.int(argGroupOfProcesses)
	attributes := &syscall.ProcAttr{Env: c.texts(argEnv), Files: c.inheritedFiles(),
		Sys: &syscall.SysProcAttr{Setsid: c.flag(argNewSession, false), Setpgid: group >= 0, Pgid: max(group, 0)}}
	if attributes.Env == nil {
		attributes.Env = os.Environ()
	}
	if !c.args[argCwd].IsNone() {
		attributes.Dir = c.path(argCwd, "cwd")
		c.do(func() error { return unix.Access(attributes.Dir+"/.", unix.X_OK) })
	}
	c.paths = nil
	if len(argv) > 0 {
		c.paths = []object.Value{c.named(argv[0])}
	}
	return c.number(func() (int, error) {
		var failure error = unix.ENOENT
		for _, executable := range executables {
			if executable != "" && executable[0] == '/' && unix.Access(executable, unix.F_OK) != nil {
				continue // not worth a fork
			}
			pid, err := syscall.ForkExec(executable, argv, attributes)
			if err == nil {
				return pid, nil
			} else if failure == unix.ENOENT || failure == unix.ENOTDIR {
				failure = err
			}
		}
		return 0, failure
	})
}

// inheritedFiles lists what each of the child's descriptors is to be.
func (c *call) inheritedFiles() []uintptr {
	const closed = ^uintptr(0)
	files := []uintptr{0, 1, 2}
	for i, position := range [...]int{argChildIn, argChildOut, argChildErr} {
		if number := c.int(position); number >= 0 {
			files[i] = uintptr(number)
		}
	}
	errorPipe := c.int(argErrorPipe)
	c.fail(c.t.Each(c.args[argKeptFDs], func(item object.Value) error {
		number, err := c.t.ToInt(item)
		if err != nil || number <= 2 || number == errorPipe {
			return err
		} else if _, err := fd.Stat(number); err != nil {
			return c.t.Errorf(object.ValueError, "bad value(s) in fds_to_keep")
		}
		for len(files) <= number {
			files = append(files, closed)
		}
		files[number] = uintptr(number)
		return nil
	}))
	return files
}
