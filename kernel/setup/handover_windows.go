package setup

import (
	"os"
	"os/exec"
	"os/signal"
)

// HandOver runs cmd on this process's console, and leaves Ctrl-C to it.
func HandOver(cmd *exec.Cmd) error {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
