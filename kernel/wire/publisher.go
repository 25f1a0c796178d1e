package wire

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const maxTopics = 256

// A Publisher is the IOPub channel. A message's topic is its type.
type Publisher struct {
	session *Session
	mu      sync.Mutex
	topics  map[*peer][]string // the prefixes that each client has subscribed to

	heard     chan struct{} // closed once there has been a subscriber, or the wait for one is over
	markHeard func()
}

func newPublisher(session *Session) *Publisher {
	heard := make(chan struct{})
	return &Publisher{session: session, topics: map[*peer][]string{}, heard: heard, markHeard: sync.OnceFunc(func() { close(heard) })}
}

// AwaitFirstSubscriber waits, once in the publisher's life, for someone to listen. A client's
// sockets each retry on their own clock, so its first request can come before its subscription.
func (pub *Publisher) AwaitFirstSubscriber(patience time.Duration) {
	select {
	case <-pub.heard:
	case <-time.After(patience):
		pub.markHeard()
	}
}

func (pub *Publisher) role() role {
	return role{socketType: zmq4.XPub, limit: maxSmallMessage, join: func(*peer) {}, leave: pub.leave, receive: pub.subscribe}
}

func (pub *Publisher) leave(p *peer) {
	pub.mu.Lock()
	defer pub.mu.Unlock()
	delete(pub.topics, p)
}

// subscribe reads a frame that is 1 (subscribe) or 0 (cancel), followed by the topic.
func (pub *Publisher) subscribe(p *peer, frames [][]byte) {
	if len(frames) != 1 || len(frames[0]) == 0 {
		return
	}
	verb, topic := frames[0][0], string(frames[0][1:])
	pub.mu.Lock()
	defer pub.mu.Unlock()
	topics := pub.topics[p]
	if at := slices.Index(topics, topic); verb == 0 && at >= 0 {
		pub.topics[p] = slices.Delete(topics, at, at+1)
	}
	if verb != 1 || len(topics) >= maxTopics {
		return
	}
	pub.topics[p] = append(topics, topic)
	pub.markHeard()
	if welcome, err := pub.session.Encode(nil, "iopub_welcome", map[string]string{"subscription": topic}); err == nil {
		p.answer(slices.Concat([][]byte{[]byte(topic)}, welcome))
	}
}

// Publish queues a message for every subscriber and returns its size. It never blocks: whoever
// publishes without limit must call WaitForReaders too. The parent may be nil.
func (pub *Publisher) Publish(parent *Message, msgType string, content any) (size int, err error) {
	frames, err := pub.session.Encode(parent, msgType, content)
	if err != nil {
		return 0, err
	}
	frames = slices.Concat([][]byte{[]byte(msgType)}, frames)
	pub.mu.Lock()
	defer pub.mu.Unlock()
	for p, topics := range pub.topics {
		if slices.ContainsFunc(topics, func(topic string) bool { return strings.HasPrefix(msgType, topic) }) {
			dropIfStalled(p)
			p.send(frames)
		}
	}
	for _, frame := range frames {
		size += len(frame)
	}
	return size, nil
}

// dropIfStalled closes a connection that is far behind and has stopped reading. It reports
// whether the connection is far behind and still open.
func dropIfStalled(p *peer) (behind bool) {
	backlog, stalled := p.queue.state()
	if backlog > maxBacklog && stalled > maxStall {
		p.queue.close()
		return false
	}
	return backlog > maxBacklog
}

// Congested reports whether a subscriber is so far behind that publishing should pause.
func (pub *Publisher) Congested() bool {
	pub.mu.Lock()
	defer pub.mu.Unlock()
	for p := range pub.topics {
		if dropIfStalled(p) {
			return true
		}
	}
	return false
}

// WaitForReaders waits while the channel is congested.
func (pub *Publisher) WaitForReaders(cancel <-chan struct{}) error {
	for pub.Congested() {
		select {
		case <-cancel:
			return ErrCancelled
		case <-time.After(pollInterval):
		}
	}
	return nil
}
