package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"net"
)

// The framing of ZMTP 3, as far as the guard must know it.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
	flagCommand  = 4
)

// MaxMessage is the size in bytes of the largest request accepted.
const MaxMessage = 64 << 20

const (
	maxSmallMessage = 4 << 10 // handshakes, commands, subscriptions and heartbeats
	maxFrames       = 1024
)

var errOversized = errors.New("a message is too large")

// A guard stands between zmq4 and the network. It checks each frame's header before zmq4, which
// allocates whatever a header announces, can read it; and it turns writes into queueing.
type guard struct {
	net.Conn
	in  *bufio.Reader
	out io.Writer

	limit  uint64 // for the sum of a message's frames
	passed uint64 // bytes that are checked and still unread
	size   uint64 // of the current message so far
	frames int
}

func newGuard(conn net.Conn, out io.Writer) *guard {
	in := bufio.NewReaderSize(conn, 2*maxSmallMessage)
	return &guard{Conn: conn, in: in, out: out, limit: maxSmallMessage, passed: greetingSize}
}

func (g *guard) Write(p []byte) (int, error) { return g.out.Write(p) }

func (g *guard) Read(p []byte) (int, error) {
	if g.passed == 0 {
		if _, err := g.admitFrame(); err != nil {
			return 0, err
		}
	}
	n, err := g.in.Read(p[:min(uint64(len(p)), g.passed)])
	g.passed -= uint64(n)
	return n, err
}

// admitFrame waits for the next frame's header and checks it. If the frame is a command, it also
// waits for the body, so that reading it cannot block.
func (g *guard) admitFrame() (isCommand bool, err error) {
	header, err := g.in.Peek(2)
	if err != nil {
		return false, err
	}
	flags, size := header[0], uint64(header[1])
	if flags&flagLong != 0 {
		if header, err = g.in.Peek(9); err != nil {
			return false, err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	if g.frames++; g.frames > maxFrames || size > g.limit-g.size {
		return false, errOversized
	}
	g.size += size
	g.passed = uint64(len(header)) + size
	if isCommand = flags&flagCommand != 0; isCommand {
		if g.frames > 1 || flags&flagMore != 0 || size > maxSmallMessage {
			return false, errors.New("a command is malformed")
		}
		_, err = g.in.Peek(int(g.passed))
	}
	if flags&flagMore == 0 {
		g.size, g.frames = 0, 0
	}
	return isCommand, err
}
