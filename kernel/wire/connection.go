// Package wire carries Jupyter's signed messages over ZeroMQ. It knows no Python.
//
// zmq4 does the greeting, the handshake and the framing, but the listeners are ours. Its ready-made
// sockets allocate whatever length a stranger announces, and write to all their peers under one
// lock, so that one stalled client freezes the rest.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"strconv"
	"sync"
	"time"
)

// Connection is the content of the file that Jupyter starts a kernel with.
type Connection struct {
	Transport       string `json:"transport"`
	IP              string `json:"ip"`
	ShellPort       int    `json:"shell_port"`
	ControlPort     int    `json:"control_port"`
	StdinPort       int    `json:"stdin_port"`
	IOPubPort       int    `json:"iopub_port"`
	HeartbeatPort   int    `json:"hb_port"`
	Key             string `json:"key"`
	SignatureScheme string `json:"signature_scheme"`
	CurveSecretKey  string `json:"curve_secretkey,omitempty"`
}

// ReadConnection reads a connection file, and refuses one that asks for what we cannot give.
func ReadConnection(path string) (Connection, error) {
	c := Connection{Transport: "tcp", IP: "127.0.0.1", SignatureScheme: "hmac-sha256"}
	content, err := os.ReadFile(path)
	if err != nil {
		return c, err
	}
	if err = json.Unmarshal(content, &c); err == nil {
		err = c.validate()
	}
	if err != nil {
		return c, fmt.Errorf("connection file %s: %w", path, err)
	}
	return c, nil
}

func (c Connection) validate() error {
	switch {
	case c.CurveSecretKey != "":
		return errors.New("CurveZMQ is not supported; turn off transport_encryption for this kernel")
	case c.Transport != "tcp" && c.Transport != "ipc":
		return fmt.Errorf("transport %q is not supported; use tcp or ipc", c.Transport)
	case c.Key != "" && c.SignatureScheme != "hmac-sha256":
		return fmt.Errorf("signature scheme %q is not supported; use hmac-sha256", c.SignatureScheme)
	case c.IP == "":
		return errors.New("ip is empty")
	case min(c.ShellPort, c.ControlPort, c.StdinPort, c.IOPubPort, c.HeartbeatPort) <= 0:
		return errors.New("it must give shell_port, control_port, stdin_port, iopub_port and hb_port")
	}
	return nil
}

// Address returns where the channel with the given port listens, in the terms of package net.
func (c Connection) Address(port int) (network, address string) {
	switch {
	case c.Transport == "ipc":
		return "unix", fmt.Sprintf("%s-%d", c.IP, port)
	case c.IP == "*":
		return "tcp", ":" + strconv.Itoa(port)
	}
	return "tcp", net.JoinHostPort(c.IP, strconv.Itoa(port))
}

func (c Connection) listen(port int) (net.Listener, error) {
	network, address := c.Address(port)
	if network == "unix" {
		// A killed kernel leaves its socket files behind, and its successor has the same names.
		if info, err := os.Lstat(address); err == nil && info.Mode()&fs.ModeSocket != 0 {
			_ = os.Remove(address) // if this fails, so does Listen
		}
	}
	return net.Listen(network, address)
}

// Channels are a kernel's sockets. The heartbeat answers by itself.
type Channels struct {
	Shell, Control, Stdin *Router
	IOPub                 *Publisher
	servers               []*server
}

// Listen opens the five channels.
func Listen(c Connection) (*Channels, error) {
	session := NewSession(c.Key)
	channels := &Channels{
		Shell:   newRouter(session),
		Control: newRouter(session),
		Stdin:   newRouter(session),
		IOPub:   newPublisher(session),
	}
	for _, socket := range []struct {
		port int
		role role
	}{
		{c.ShellPort, channels.Shell.role()},
		{c.ControlPort, channels.Control.role()},
		{c.StdinPort, channels.Stdin.role()},
		{c.IOPubPort, channels.IOPub.role()},
		{c.HeartbeatPort, heartbeat()},
	} {
		listener, err := c.listen(socket.port)
		if err != nil {
			channels.Close(0)
			return nil, err
		}
		channels.servers = append(channels.servers, serve(listener, socket.role))
	}
	return channels, nil
}

// Close sends what is queued, for no longer than patience, and closes every socket.
func (c *Channels) Close(patience time.Duration) {
	deadline := time.Now().Add(patience)
	var closing sync.WaitGroup
	for _, s := range c.servers {
		closing.Go(func() { s.close(deadline) })
	}
	closing.Wait()
}
