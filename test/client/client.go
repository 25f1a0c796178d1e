// Package client is a small Jupyter client for tests. It speaks the real protocol over real
// sockets, and shares no message code with the kernel.
package client

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
	"github.com/google/uuid"

	"obtype/kernel/wire"
)

// Patience is how long any one message may take. It is for telling a hang from a slow machine.
const Patience = 2 * time.Minute

// Object is a JSON object.
type Object = map[string]any

// A Message is what the kernel sent.
type Message struct {
	Type, ParentID string
	Content        Object
}

// NewConnection picks five free ports on loopback and a key.
func NewConnection(t testing.TB) wire.Connection {
	t.Helper()
	c := wire.Connection{Transport: "tcp", IP: "127.0.0.1", Key: uuid.NewString(), SignatureScheme: "hmac-sha256"}
	for _, port := range []*int{&c.ShellPort, &c.ControlPort, &c.StdinPort, &c.IOPubPort, &c.HeartbeatPort} {
		*port = freePort(t)
	}
	return c
}

var (
	firstPort  = rand.IntN(20_000)
	portsTaken atomic.Int32
)

// freePort counts through ports below those that the system hands out. One of those could be
// given to a parallel test before the kernel has opened it.
func freePort(t testing.TB) int {
	t.Helper()
	for range 1000 {
		port := 10_000 + (firstPort+int(portsTaken.Add(1)))%20_000
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			check(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return 0
}

// A Socket is one connection to one channel.
type Socket struct {
	Raw  net.Conn
	ZMTP *zmq4.Conn
	t    testing.TB
	key  string
}

// Dial connects to a port, waiting for the kernel to open it.
func Dial(t testing.TB, c wire.Connection, port int, socketType zmq4.SocketType, identity string) *Socket {
	t.Helper()
	raw, err := net.Dial(c.Address(port))
	for deadline := time.Now().Add(Patience); err != nil && time.Now().Before(deadline); {
		time.Sleep(2 * time.Millisecond)
		raw, err = net.Dial(c.Address(port))
	}
	check(t, err)
	t.Cleanup(func() { _ = raw.Close() })
	check(t, raw.SetDeadline(time.Now().Add(Patience)))
	conn, err := zmq4.Open(raw, null.Security(), socketType, zmq4.SocketIdentity(identity), false, nil)
	check(t, err)
	return &Socket{Raw: raw, ZMTP: conn, t: t, key: c.Key}
}

// Subscribe connects to IOPub and waits for the welcome.
func Subscribe(t testing.TB, c wire.Connection) *Socket {
	t.Helper()
	s := Dial(t, c, c.IOPubPort, zmq4.Sub, "")
	s.SendFrames([]byte{1})
	if m := s.Receive(); m.Type != "iopub_welcome" || m.ParentID != "" || m.Content["subscription"] != "" {
		t.Fatalf("the first message on IOPub is %+v", m)
	}
	return s
}

// Frames builds a signed message and returns its id too.
func (s *Socket) Frames(msgType string, metadata Object, content any) (id string, frames [][]byte) {
	id = uuid.NewString()
	header := Object{"msg_id": id, "msg_type": msgType, "session": "test", "username": "", "version": "5.4", "date": time.Now().Format(time.RFC3339Nano)}
	frames = [][]byte{[]byte("<IDS|MSG>"), nil}
	for _, part := range []any{header, Object{}, metadata, content} {
		encoded, err := json.Marshal(part)
		check(s.t, err)
		frames = append(frames, encoded)
	}
	frames[1] = s.Sign(frames[2:])
	return id, frames
}

// Sign returns the signature of a message's four parts.
func (s *Socket) Sign(parts [][]byte) []byte {
	if s.key == "" {
		return nil
	}
	mac := hmac.New(sha256.New, []byte(s.key))
	mac.Write(slices.Concat(parts...))
	return hex.AppendEncode(nil, mac.Sum(nil))
}

// SendFrames sends the frames as they are.
func (s *Socket) SendFrames(frames ...[]byte) {
	s.t.Helper()
	check(s.t, s.Raw.SetDeadline(time.Now().Add(Patience)))
	check(s.t, s.ZMTP.SendMsg(zmq4.NewMsgFrom(frames...)))
}

// Send sends a message and returns its id.
func (s *Socket) Send(msgType string, content any) string {
	s.t.Helper()
	id, frames := s.Frames(msgType, Object{}, content)
	s.SendFrames(frames...)
	return id
}

// ReceiveFrames waits for the next frames.
func (s *Socket) ReceiveFrames() [][]byte {
	s.t.Helper()
	check(s.t, s.Raw.SetDeadline(time.Now().Add(Patience)))
	msg, err := s.ZMTP.RecvMsg()
	check(s.t, err)
	return msg.Frames
}

// Receive waits for the next message and verifies it.
func (s *Socket) Receive() Message {
	s.t.Helper()
	frames := s.ReceiveFrames()
	if len(frames) < 6 {
		s.t.Fatalf("received %q", frames)
	}
	frames = frames[len(frames)-5:]
	if !hmac.Equal(frames[0], s.Sign(frames[1:])) {
		s.t.Fatalf("wrong signature on %q", frames)
	}
	var parts [4]Object
	for i := range parts {
		check(s.t, json.Unmarshal(frames[i+1], &parts[i]))
	}
	parent, _ := parts[1]["msg_id"].(string)
	return Message{Type: parts[0]["msg_type"].(string), ParentID: parent, Content: parts[3]}
}

// A Client is connected to every channel but the heartbeat.
type Client struct {
	Shell, Control, Stdin, IOPub *Socket
	Connection                   wire.Connection
	t                            testing.TB
}

// Connect returns a client whose subscription is live.
func Connect(t testing.TB, c wire.Connection) *Client {
	t.Helper()
	identity := uuid.NewString()
	return &Client{
		Shell:      Dial(t, c, c.ShellPort, zmq4.Dealer, identity),
		Control:    Dial(t, c, c.ControlPort, zmq4.Dealer, identity),
		Stdin:      Dial(t, c, c.StdinPort, zmq4.Dealer, identity),
		IOPub:      Subscribe(t, c),
		Connection: c,
		t:          t,
	}
}

// A Response is a reply, and what was published between busy and idle.
type Response struct {
	Reply   Object
	Outputs []Message
}

// Start sends a cell, without waiting for it.
func (c *Client) Start(code string) (id string) {
	c.t.Helper()
	return c.Shell.Send("execute_request", Object{"code": code, "allow_stdin": true, "stop_on_error": false})
}

// Execute runs a cell.
func (c *Client) Execute(code string) Response {
	c.t.Helper()
	return c.Finish(c.Start(code))
}

// Request sends a request on the shell channel and waits for its response.
func (c *Client) Request(msgType string, content any) Response {
	c.t.Helper()
	return c.Finish(c.Shell.Send(msgType, content))
}

// Await reads IOPub up to the next message of a type, and returns that.
func (c *Client) Await(msgType string) Message {
	c.t.Helper()
	for {
		if m := c.IOPub.Receive(); m.Type == msgType {
			return m
		}
	}
}

// Interrupt presses the stop button.
func (c *Client) Interrupt() {
	c.t.Helper()
	c.Control.Send("interrupt_request", Object{})
	c.Control.Receive()
}

// Finish waits for the idle and the reply of a request on the shell channel.
func (c *Client) Finish(id string) Response {
	c.t.Helper()
	var r Response
	for {
		m := c.IOPub.Receive()
		if m.ParentID == id && m.Content["execution_state"] == "idle" {
			break
		}
		if m.ParentID == id && m.Type != "status" && m.Type != "execute_input" {
			r.Outputs = append(r.Outputs, m)
		}
	}
	reply := c.Shell.Receive()
	if reply.ParentID != id {
		c.t.Fatalf("the reply %+v is to another request", reply)
	}
	r.Reply = reply.Content
	return r
}

// Stream returns all the text written to "stdout" or "stderr".
func (r Response) Stream(name string) string {
	var text strings.Builder
	for _, m := range r.Outputs {
		if m.Type == "stream" && m.Content["name"] == name {
			text.WriteString(m.Content["text"].(string))
		}
	}
	return text.String()
}

// Data returns one form of each output of a type, joined by newlines.
func (r Response) Data(msgType, mimeType string) string {
	var forms []string
	for _, m := range r.Outputs {
		data, _ := m.Content["data"].(Object)
		if form, ok := data[mimeType].(string); ok && m.Type == msgType {
			forms = append(forms, form)
		}
	}
	return strings.Join(forms, "\n")
}

// Result returns the cell's result as text.
func (r Response) Result() string { return r.Data("execute_result", "text/plain") }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
