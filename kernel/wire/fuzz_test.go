package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
)

// A recording is a connection that has said all it will.
type recording struct {
	net.Conn
	said io.Reader
}

func (r recording) Read(p []byte) (int, error)    { return r.said.Read(p) }
func (recording) Write(p []byte) (int, error)     { return len(p), nil }
func (recording) Close() error                    { return nil }
func (recording) SetReadDeadline(time.Time) error { return nil }

// FuzzConnection feeds a socket any bytes, from the greeting on. Without the key nothing may be
// accepted; where no key is needed, whatever is accepted must be possible to answer.
func FuzzConnection(f *testing.F) {
	greeting := make([]byte, greetingSize)
	copy(greeting, "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL")
	f.Add(slices.Concat(greeting, []byte("\x04\x1c\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER"+
		"\x04\x07\x04PING\x00\x00"+
		"\x01\x09<IDS|MSG>\x01\x00\x01\x10{\"msg_type\":\"x\"}\x01\x02{}\x01\x02{}\x02\x00\x00\x00\x00\x00\x00\x00\x02{}")))
	f.Fuzz(func(t *testing.T, stream []byte) {
		signed, unsigned := NewSession("key"), NewSession("")
		r := heartbeat()
		r.socketType, r.limit = zmq4.Router, 1<<16
		r.receive = func(_ *peer, frames [][]byte) {
			if _, err := signed.Decode(frames); err == nil {
				t.Errorf("accepted without the key: %q", frames)
			}
			if m, err := unsigned.Decode(frames); err == nil {
				if reply, err := unsigned.Encode(m, "reply", m.Content); err != nil || !json.Valid(reply[3]) {
					t.Errorf("cannot answer %q: %v", frames, err)
				}
			}
		}
		s := server{role: r, queues: map[*queue]struct{}{}}
		s.talk(recording{said: bytes.NewReader(stream)})
	})
}
