//go:build unix

package setup

import (
	"os/exec"
	"syscall"
)

// HandOver replaces this process with cmd, so that signals and the terminal are its alone.
func HandOver(cmd *exec.Cmd) error {
	return syscall.Exec(cmd.Path, cmd.Args, cmd.Environ())
}
