//go:build unix

package shell

import (
	"os/exec"
	"syscall"
	"time"
)

func newCommand(line string) *exec.Cmd {
	program := "bash"
	if _, err := exec.LookPath(program); err != nil {
		program = "/bin/sh"
	}
	cmd := exec.Command(program, "-c", line)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that a whole pipeline can be stopped
	return cmd
}

func killCommand(cmd *exec.Cmd) {
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have just ended
}

// commandVariable returns how a command refers to a variable, inside the given quotes or none.
func commandVariable(name, _ string, quote byte) string {
	if quote == '\'' {
		return `'"${` + name + `}"'`
	}
	return "${" + name + "}"
}

func cpuTimes() (user, system time.Duration) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail with these arguments
	return time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())
}
