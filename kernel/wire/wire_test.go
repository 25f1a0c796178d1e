package wire_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"obtype/kernel/wire"
	"obtype/test/client"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard)
	os.Exit(m.Run())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// echo opens the channels, and answers each shell request with its own content.
func echo(t *testing.T, c wire.Connection) *wire.Channels {
	channels, err := wire.Listen(c)
	must(t, err)
	t.Cleanup(func() { channels.Close(0) })
	go func() {
		for {
			select {
			case m := <-channels.Shell.Incoming:
				_ = channels.Shell.Reply(m, "echo", m.Content)
			case <-t.Context().Done():
				return
			}
		}
	}()
	return channels
}

func start(t *testing.T) (wire.Connection, *wire.Channels) {
	c := client.NewConnection(t)
	return c, echo(t, c)
}

func dealer(t *testing.T, c wire.Connection, identity string) *client.Socket {
	return client.Dial(t, c, c.ShellPort, zmq4.Dealer, identity)
}

// roundTrip fails unless the very next message is the answer to a new request.
func roundTrip(t *testing.T, s *client.Socket) {
	t.Helper()
	if id := s.Send("echo", client.Object{}); s.Receive().ParentID != id {
		t.Fatal("something else was answered first")
	}
}

func expectClosed(t *testing.T, conn net.Conn) {
	t.Helper()
	must(t, conn.SetDeadline(time.Now().Add(client.Patience)))
	if _, err := io.Copy(io.Discard, conn); os.IsTimeout(err) {
		t.Fatal("the connection stayed open")
	}
}

func TestBadMessagesAreDropped(t *testing.T) {
	c, _ := start(t)
	s := dealer(t, c, "a")
	_, accepted := s.Frames("echo", nil, client.Object{})
	s.SendFrames(accepted...)
	s.Receive()
	altered := func(index int, frame string, sign bool) [][]byte {
		_, frames := s.Frames("echo", nil, client.Object{})
		if frames[index] = []byte(frame); sign {
			frames[1] = s.Sign(frames[2:])
		}
		return frames
	}
	shouted := slices.Clone(accepted)
	shouted[1] = bytes.ToUpper(shouted[1])
	for name, frames := range map[string][][]byte{
		"replayed":          accepted,
		"replayed in upper": shouted,
		"unsigned":          altered(1, "", false),
		"wrongly signed":    altered(1, strings.Repeat("0", 64), false),
		"tampered with":     altered(5, `{"a":1}`, false),
		"no delimiter":      altered(0, "", false),
		"bad header":        altered(2, "[]", true),
		"no type":           altered(2, "{}", true),
		"bad content":       altered(5, "{", true),
		"short":             accepted[:4],
	} {
		t.Log(name)
		s.SendFrames(frames...)
		roundTrip(t, s)
	}
}

func TestAnEmptyKeyMeansUnsigned(t *testing.T) {
	c := client.NewConnection(t)
	c.Key = ""
	echo(t, c)
	s := dealer(t, c, "")
	roundTrip(t, s)
	roundTrip(t, s)
}

func longFrame(flags byte, size uint64) []byte {
	return binary.BigEndian.AppendUint64([]byte{flags | 2}, size)
}

func TestOversizedMessagesCloseOnlyTheirConnection(t *testing.T) {
	c, _ := start(t)
	healthy := dealer(t, c, "healthy")
	for _, junk := range [][]byte{
		longFrame(0, 1<<62),
		longFrame(0, 1<<64-1),
		longFrame(0, wire.MaxMessage+1),
		longFrame(4, 1<<20),
		append([]byte{1, 1, 'x'}, longFrame(0, wire.MaxMessage)...),
		bytes.Repeat([]byte{1, 0}, 2000),
	} {
		s := dealer(t, c, "junk")
		_, _ = s.Raw.Write(junk)
		expectClosed(t, s.Raw)
		roundTrip(t, healthy)
	}
}

func TestBadHandshakesHarmNobody(t *testing.T) {
	c, _ := start(t)
	greeting := make([]byte, 64)
	copy(greeting, "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL")
	ready := func(metadata string) []byte {
		return slices.Concat(greeting, []byte{4, byte(6 + len(metadata))}, []byte("\x05READY"+metadata))
	}
	dial := func(junk []byte) net.Conn {
		conn, err := net.Dial(c.Address(c.ShellPort))
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		_, err = conn.Write(junk)
		must(t, err)
		return conn
	}
	dial(nil)
	dial([]byte("GET / HTTP/1.1\r\n\r\n"))
	for _, junk := range [][]byte{
		slices.Concat(greeting, longFrame(4, 1<<62)),
		ready(""),
		ready("\x0bSocket-Type\x00\x00\x00\x04WHAT"),
		ready("\x0bSocket-Type\x00\x00\x00\x03PUB"),
		ready("\x0bSocket"),
		bytes.Repeat([]byte("junk"), 32),
	} {
		expectClosed(t, dial(junk))
	}
	roundTrip(t, dealer(t, c, "late"))
}

func TestTheNewestConnectionOfAnIdentityWins(t *testing.T) {
	c, _ := start(t)
	older := dealer(t, c, "same")
	roundTrip(t, older)
	newer := dealer(t, c, "same")
	roundTrip(t, newer)
	if id := older.Send("echo", client.Object{}); newer.Receive().ParentID != id {
		t.Fatal("the reply did not go to the newer connection")
	}
	must(t, older.Raw.Close())
	roundTrip(t, newer)
}

func TestPingAndHeartbeatAreAnswered(t *testing.T) {
	c, _ := start(t)
	s := dealer(t, c, "a")
	must(t, s.ZMTP.SendCmd(zmq4.CmdPing, []byte{0, 0}))
	if cmd, err := s.ZMTP.RecvCmd(); err != nil || cmd.Name != zmq4.CmdPong {
		t.Fatalf("got %v, %v", cmd, err)
	}
	roundTrip(t, s)
	heart := client.Dial(t, c, c.HeartbeatPort, zmq4.Req, "")
	heart.SendFrames(nil, []byte("ping"))
	if frames := heart.ReceiveFrames(); len(frames) != 2 || string(frames[1]) != "ping" {
		t.Fatalf("got %q", frames)
	}
}

func TestAStalledClientHoldsUpNobody(t *testing.T) {
	c, channels := start(t)
	payload := client.Object{"text": strings.Repeat("x", 1<<20)}
	stalledSubscriber, healthy := client.Subscribe(t, c), client.Subscribe(t, c)
	stalledDealer := dealer(t, c, "stalled")
	const messages = 12 // more than the system's buffers hold
	for range messages {
		stalledDealer.Send("echo", payload)
		_, err := channels.IOPub.Publish(nil, "stream", payload)
		must(t, err)
		healthy.ReceiveFrames()
	}
	roundTrip(t, dealer(t, c, "healthy"))
	client.Subscribe(t, c)
	for range messages { // and it has lost nothing
		stalledSubscriber.ReceiveFrames()
	}
	channels.Close(10 * time.Millisecond) // returns, though the dealer never read
}

func TestAFarBehindSubscriberSlowsThePublisherUntilCancelled(t *testing.T) {
	c, channels := start(t)
	client.Subscribe(t, c)
	for !channels.IOPub.Congested() {
		_, err := channels.IOPub.Publish(nil, "stream", strings.Repeat("x", 4<<20))
		must(t, err)
	}
	cancel := make(chan struct{})
	close(cancel)
	if err := channels.IOPub.WaitForReaders(cancel); err != wire.ErrCancelled {
		t.Fatalf("got %v", err)
	}
}

func TestCloseSendsWhatIsQueued(t *testing.T) {
	c, channels := start(t)
	s := client.Subscribe(t, c)
	_, err := channels.IOPub.Publish(nil, "status", client.Object{})
	must(t, err)
	channels.Close(client.Patience)
	if m := s.Receive(); m.Type != "status" {
		t.Fatalf("got %v", m)
	}
}

func TestClientsThatLeaveLeaveNothing(t *testing.T) {
	c, _ := start(t)
	before := runtime.NumGoroutine()
	for range 100 {
		must(t, dealer(t, c, "").Raw.Close())
		must(t, client.Subscribe(t, c).Raw.Close())
	}
	for deadline := time.Now().Add(client.Patience); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines became %d", before, runtime.NumGoroutine())
		}
	}
}

func TestIPCAfterAKill(t *testing.T) {
	c := wire.Connection{Transport: "ipc", IP: filepath.Join(t.TempDir(), "k"), ShellPort: 1, ControlPort: 2, StdinPort: 3, IOPubPort: 4, HeartbeatPort: 5}
	stale, err := net.Listen(c.Address(c.ShellPort))
	must(t, err)
	stale.(*net.UnixListener).SetUnlinkOnClose(false)
	must(t, stale.Close())
	echo(t, c)
	roundTrip(t, dealer(t, c, "a"))
}

func TestConnectionFilesAreRefusedByName(t *testing.T) {
	for content, want := range map[string]string{
		`{"curve_secretkey": "x"}`:                   "CurveZMQ",
		`{"transport": "udp"}`:                       `"udp"`,
		`{"key": "k", "signature_scheme": "hmac-x"}`: `"hmac-x"`,
		`{}`: "shell_port",
		`{`:  "JSON",
	} {
		path := filepath.Join(t.TempDir(), "connection.json")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if _, err := wire.ReadConnection(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", content, err)
		}
	}
}
