package wire

import (
	"errors"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

// pollInterval paces the rare waits: for a client to connect, or to catch up.
const pollInterval = 5 * time.Millisecond

// ErrCancelled is returned by a wait that was ended early.
var ErrCancelled = errors.New("cancelled")

// A Router is a channel of requests and replies: shell, control or stdin.
type Router struct {
	// Incoming delivers each verified message. Others are logged and dropped.
	Incoming chan *Message

	session *Session
	mu      sync.Mutex
	peers   map[string]*peer // by identity; the newest connection wins
}

func newRouter(session *Session) *Router {
	return &Router{Incoming: make(chan *Message, 4096), session: session, peers: map[string]*peer{}}
}

func (r *Router) role() role {
	return role{socketType: zmq4.Router, limit: MaxMessage, join: r.join, leave: r.leave, receive: r.receive}
}

func (r *Router) join(p *peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.peers[p.identity] = p
}

func (r *Router) leave(p *peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.peers[p.identity] == p {
		delete(r.peers, p.identity)
	}
}

func (r *Router) lookUp(identity string) *peer {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.peers[identity]
}

func (r *Router) receive(p *peer, frames [][]byte) {
	m, err := r.session.Decode(frames)
	if err != nil {
		log.Printf("dropped a message: %v", err)
		return
	}
	m.sender = p
	r.Incoming <- m
}

// Reply answers a request that came on this channel.
func (r *Router) Reply(request *Message, msgType string, content any) error {
	p := request.sender
	if newest := r.lookUp(p.identity); newest != nil && p.identity != "" {
		p = newest
	}
	return r.send(p, request, msgType, content)
}

// Ask sends a message to the client that made a request on another channel, first waiting for it
// to connect to this one.
func (r *Router) Ask(request *Message, msgType string, content any, cancel <-chan struct{}) error {
	for {
		if p := r.lookUp(request.sender.identity); p != nil {
			return r.send(p, request, msgType, content)
		}
		select {
		case <-cancel:
			return ErrCancelled
		case <-time.After(pollInterval):
		}
	}
}

func (r *Router) send(p *peer, request *Message, msgType string, content any) error {
	frames, err := r.session.Encode(request, msgType, content)
	if err == nil {
		p.answer(slices.Concat(request.route, frames))
	}
	return err
}
