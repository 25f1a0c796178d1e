// Package kernel answers Jupyter's requests by calling a shell.
package kernel

import (
	"context"
	"encoding/json"
	"log"
	"strings"
	"sync"
	"time"

	"obtype/kernel/shell"
	"obtype/kernel/stack"
	"obtype/kernel/wire"
)

// Shell is what the kernel needs of a *shell.Shell. Only Interrupt and Language are called
// while another method runs.
type Shell interface {
	Language() shell.Language
	Count() int // the number of the last cell that was kept in the history
	Execute(shell.Cell) shell.Outcome
	Evaluate(expression string) (shell.Display, *shell.Error)
	Complete(code string, cursor int) shell.Completions
	Inspect(code string, cursor int, withSource bool) (text string, found bool)
	IsComplete(code string) (state shell.Completeness, indent string)
	History() []shell.Entry

	Interrupt()
	Interrupted() <-chan struct{} // closed while an interrupt waits to be raised
	ClearInterrupt()
	Close()
}

// How long a shutdown waits for each of its steps. Jupyter sends SIGTERM after 2.5 s.
const (
	closeShellTimeout = 1500 * time.Millisecond
	flushTimeout      = 500 * time.Millisecond
)

// subscriberTimeout is how long the first cell waits for someone to hear its output.
const subscriberTimeout = time.Second

// A Kernel serves one shell to any number of clients.
type Kernel struct {
	channels *wire.Channels
	version  string
	shell    Shell
	out      *output
	failure  failure
	idle     *time.Timer
	stop     context.CancelFunc

	mu   sync.Mutex
	busy bool // with a shell request: only then does an interrupt count
}

// New returns a kernel on open channels, with the shell that newShell makes for it.
func New(channels *wire.Channels, version string, newShell func(shell.Frontend) (Shell, error)) (k *Kernel, err error) {
	k = &Kernel{channels: channels, version: version, out: newOutput(channels), idle: newIdleTimer()}
	if k.shell, err = newShell(k.out); err != nil {
		return nil, err
	}
	k.out.interrupted = k.shell.Interrupted
	return k, nil
}

// Serve answers requests until one asks for shutdown or ctx ends, and then closes the channels.
// It returns even if a cell refuses to stop.
func (k *Kernel) Serve(ctx context.Context) {
	ctx, k.stop = context.WithCancel(ctx)
	defer k.stop()
	k.out.status(nil, "starting")
	closed := make(chan struct{})
	go func() {
		stack.Reserve()
		defer close(closed)
		defer k.shell.Close()
		serveChannel(ctx, k.channels.Shell, k.handleShell)
	}()
	serveChannel(ctx, k.channels.Control, k.handleControl)
	k.Interrupt()
	select {
	case <-closed:
	case <-time.After(closeShellTimeout):
	}
	k.channels.Close(flushTimeout)
}

func serveChannel(ctx context.Context, channel *wire.Router, handle func(*wire.Message)) {
	for ctx.Err() == nil {
		select {
		case request := <-channel.Incoming:
			handle(request)
		case <-ctx.Done():
		}
	}
}

// Interrupt stops the running cell, if there is one. It may be called from any goroutine.
func (k *Kernel) Interrupt() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.busy {
		k.shell.Interrupt()
	}
}

func (k *Kernel) setBusy(busy bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.busy = busy; busy {
		k.idle.Stop()
	} else {
		k.shell.ClearInterrupt()
		k.idle.Reset(idlePause)
	}
}

// An object is the content of a message.
type object = map[string]any

// A handler returns the content of the reply, which is sent if the message is a request.
type handler func(*Kernel, *wire.Message) (object, error)

func shellHandler(msgType string) handler {
	switch msgType {
	case "execute_request":
		return decoding((*Kernel).execute)
	case "complete_request":
		return decoding((*Kernel).complete)
	case "inspect_request":
		return decoding((*Kernel).inspect)
	case "is_complete_request":
		return decoding((*Kernel).isComplete)
	case "history_request":
		return decoding((*Kernel).history)
	case "comm_info_request":
		return decoding((*Kernel).commInfo)
	case "comm_open":
		return decoding((*Kernel).refuseComm)
	}
	return controlHandler(msgType)
}

func controlHandler(msgType string) handler {
	switch msgType {
	case "kernel_info_request":
		return decoding((*Kernel).info)
	case "interrupt_request":
		return decoding((*Kernel).interrupt)
	case "shutdown_request":
		return decoding((*Kernel).shutdown)
	}
	return unsupported
}

// decoding makes a handler of a method that takes the request's content as a struct.
func decoding[Content any](method func(*Kernel, *wire.Message, Content) object) handler {
	return func(k *Kernel, request *wire.Message) (object, error) {
		var content Content
		if err := json.Unmarshal(request.Content, &content); err != nil {
			return nil, err
		}
		return method(k, request, content), nil
	}
}

func unsupported(_ *Kernel, request *wire.Message) (object, error) {
	return errorReply(&shell.Error{Name: "NotImplementedError", Value: "obtype does not support " + request.Header.Type}), nil
}

func (k *Kernel) handleShell(request *wire.Message) {
	k.setBusy(true)
	defer k.setBusy(false)
	if request.Header.Type == "execute_request" {
		k.channels.IOPub.AwaitFirstSubscriber(subscriberTimeout)
	}
	k.handle(k.channels.Shell, request, shellHandler(request.Header.Type))
}

func (k *Kernel) handleControl(request *wire.Message) {
	k.handle(k.channels.Control, request, controlHandler(request.Header.Type))
}

func (k *Kernel) handle(channel *wire.Router, request *wire.Message, h handler) {
	k.out.status(request, "busy")
	reply, err := h(k, request)
	if err != nil {
		reply = errorReply(&shell.Error{Name: "ValueError", Value: "malformed " + request.Header.Type + ": " + err.Error()})
	}
	if name, isRequest := strings.CutSuffix(request.Header.Type, "_request"); isRequest {
		logFailure(channel.Reply(request, name+"_reply", reply))
	}
	k.out.status(request, "idle")
	if request.Header.Type == "shutdown_request" && err == nil {
		k.stop()
	}
}

func errorContent(e *shell.Error) object {
	return object{"ename": e.Name, "evalue": e.Value, "traceback": append([]string{}, e.Traceback...)}
}

func errorReply(e *shell.Error) object {
	reply := errorContent(e)
	reply["status"] = "error"
	return reply
}

// orEmpty keeps a nil map from being sent as null, which JupyterLab cannot take.
func orEmpty(o object) object {
	if o == nil {
		return object{}
	}
	return o
}

func logFailure(err error) {
	if err != nil {
		log.Print(err)
	}
}
