package wire

import (
	"errors"
	"log"
	"maps"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"obtype/kernel/stack"
)

const handshakeTimeout = 10 * time.Second

// A role is what makes a socket a router, a publisher or a heartbeat.
type role struct {
	socketType  zmq4.SocketType
	limit       uint64 // the largest message accepted
	join, leave func(*peer)
	receive     func(*peer, [][]byte)
}

func heartbeat() role {
	nothing := func(*peer) {}
	return role{socketType: zmq4.Rep, limit: maxSmallMessage, join: nothing, leave: nothing, receive: (*peer).answer}
}

// A peer is one client's connection to one socket.
type peer struct {
	conn     *zmq4.Conn
	queue    *queue
	identity string
	sending  sync.Mutex // keeps the frames of a message together
}

func (p *peer) send(frames [][]byte) {
	p.sending.Lock()
	defer p.sending.Unlock()
	_ = p.conn.SendMsg(zmq4.NewMsgFrom(frames...)) // fails only if the client has gone
}

// answer sends a reply, but drops a client that goes on asking without reading the answers.
func (p *peer) answer(frames [][]byte) {
	if backlog, _ := p.queue.state(); backlog > maxBacklog {
		p.queue.close()
	}
	p.send(frames)
}

// A server accepts the connections to one socket.
type server struct {
	listener net.Listener
	role     role

	mu     sync.Mutex
	queues map[*queue]struct{} // nil once closed
}

func serve(listener net.Listener, r role) *server {
	s := &server{listener: listener, role: r, queues: map[*queue]struct{}{}}
	go s.accept()
	return s
}

func (s *server) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case err == nil:
			go s.talk(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			time.Sleep(50 * time.Millisecond) // out of file descriptors, most likely
		}
	}
}

func (s *server) talk(conn net.Conn) {
	stack.Reserve()
	q := newQueue(conn)
	defer q.close()
	if !s.track(q) {
		return
	}
	defer s.forget(q)
	g := newGuard(conn, q)
	p := handshake(g, s.role.socketType)
	if p == nil {
		return
	}
	p.queue, g.limit = q, s.role.limit
	s.role.join(p)
	defer s.role.leave(p)
	if err := s.read(g, p); errors.Is(err, errOversized) {
		log.Printf("dropped a connection: it sent a message of more than %d bytes or %d frames", g.limit, maxFrames)
	}
}

// handshake returns nil if the other end is not a ZeroMQ socket of a matching type.
func handshake(g *guard, socketType zmq4.SocketType) *peer {
	defer func() { _ = recover() }() // zmq4 panics on a malformed READY
	if g.SetReadDeadline(time.Now().Add(handshakeTimeout)) != nil {
		return nil
	}
	conn, err := zmq4.Open(g, null.Security(), socketType, nil, true, nil)
	if err != nil || g.SetReadDeadline(time.Time{}) != nil {
		return nil
	}
	return &peer{conn: conn, identity: conn.Peer.Meta["Identity"]}
}

func (s *server) read(g *guard, p *peer) error {
	for {
		isCommand, err := g.admitFrame()
		if err != nil {
			return err
		}
		if isCommand {
			// RecvMsg answers a PING, and the PONG must not land inside another message.
			p.sending.Lock()
			_, err = p.conn.RecvMsg()
			p.sending.Unlock()
			if backlog, stalled := p.queue.state(); err != nil || backlog > maxBacklog && stalled > maxStall {
				return err
			}
			continue
		}
		message, err := p.conn.RecvMsg()
		if err != nil {
			return err
		}
		s.role.receive(p, message.Frames)
	}
}

func (s *server) track(q *queue) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queues != nil {
		s.queues[q] = struct{}{}
	}
	return s.queues != nil
}

func (s *server) forget(q *queue) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.queues, q)
}

func (s *server) close(deadline time.Time) {
	_ = s.listener.Close() // nothing is left to do about a failure
	s.mu.Lock()
	queues := slices.Collect(maps.Keys(s.queues))
	s.queues = nil
	s.mu.Unlock()
	for _, q := range queues {
		q.flush(deadline)
		q.close()
	}
}
