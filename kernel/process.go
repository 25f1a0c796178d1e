package kernel

import (
	"context"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"obtype/kernel/shell"
	"obtype/kernel/wire"
)

// Run makes this process the kernel that a connection file describes. SIGINT interrupts the cell;
// SIGTERM, or the end of the Jupyter that started us, shuts the kernel down.
func Run(connectionFile, version string, newShell func(shell.Frontend) (Shell, error)) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if parent, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID")); parent > 0 {
		go func() {
			waitForExit(parent)
			stop()
		}()
	}
	connection, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	channels, err := wire.Listen(connection)
	if err != nil {
		return err
	}
	k, err := New(channels, version, newShell)
	if err == nil {
		k.out.drain, err = captureDescriptors(k.out)
	}
	if err != nil {
		channels.Close(0)
		return err
	}
	go func() {
		for range interrupts {
			k.Interrupt()
		}
	}()
	k.Serve(ctx)
	return nil
}
