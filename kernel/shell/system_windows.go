package shell

import (
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

func newCommand(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	// cmd.exe has its own rules for quotes. With /V, it expands !name! after parsing the line.
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /D /V:ON /S /C "` + line + `"`}
	return cmd
}

func killCommand(cmd *exec.Cmd) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() // it may have just ended
}

// commandVariable returns how a command refers to a variable.
func commandVariable(name, _ string, _ byte) string { return "!" + name + "!" }

func cpuTimes() (user, system time.Duration) {
	var created, exited, inKernel, inUser syscall.Filetime
	self, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(self, &created, &exited, &inKernel, &inUser) // cannot fail for this process
	duration := func(t syscall.Filetime) time.Duration {
		return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100
	}
	return duration(inUser), duration(inKernel)
}
